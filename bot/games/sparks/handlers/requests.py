"""How a Spark answers the GM's request for a roll, or `/roll` by name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Option
from bot.engine.core.context import Context
from bot.engine.play.games import Ask, Harm
from bot.games.sparks.actions.rolls import RollPool
from bot.games.sparks.handlers.health import news_of
from bot.games.sparks.state import Hero
from bot.games.sparks.views.health import harm_card
from rules.refusal import Refusal
from rules.sparks import combat, d10, daring, pools, rolls
from rules.sparks.combat import Blow
from rules.sparks.health import WOUNDS, Wound
from rules.sparks.sheet import Sheet
from rules.sparks.traits import USUAL_POOLS
from rules.text import fold

_WILLPOWER, _SPECIALTY = "willpower", "specialty"


def _choices(sheet: Sheet) -> Sequence[str]:
    return () if sheet.wounds.incapacitated else USUAL_POOLS


def _action(ref: str, pool: str, target: int | None) -> RollPool:
    return RollPool(character=ref, pool=pool, difficulty=d10.USUAL if target is None else target)


def _extras(hero: Hero, pool: str) -> list[Option]:
    sheet, options = hero.sheet, []
    if hero.finished:
        most = min(daring.most_lowering(sheet, d10.HARDEST), d10.HARDEST - d10.EASIEST)
        options += [Option(f"Daring-Do: difficulty −{n}", str(n)) for n in range(1, most + 1)]
        if sheet.willpower:
            options.append(Option("Willpower: one sure success", _WILLPOWER))
    try:
        rolls.attempt(sheet, pool, d10.USUAL, specialty=True)
    except Refusal:
        return options
    return [
        *options,
        Option("Specialty: 10s roll again", _SPECIALTY, "If the GM agrees that it applies"),
    ]


def _with_extras(action: RollPool, values: Sequence[str]) -> RollPool:
    steps = max((int(value) for value in values if value.isdigit()), default=0)
    return replace(
        action, daring=steps, willpower=_WILLPOWER in values, specialty=_SPECIALTY in values
    )


def _harm(context: Context, hero: Hero, harm: Harm) -> Card:
    """It is lethal unless the GM says, and is soaked at once."""
    kind: Wound = next((each for each in WOUNDS if each == fold(harm.kind)), "lethal")
    before, blow = hero.sheet, Blow(harm.amount, kind, hero.armour)
    sheet, rolled = combat.soak(before, blow, context)
    hero.save(sheet)
    return harm_card(hero, before.wounds, blow, rolled).plus(also=news_of(context, hero, before))


ASK = Ask(
    _choices,
    _action,
    reads=pools.meant,
    targets=range(d10.EASIEST, d10.HARDEST + 1),
    extras=_extras,
    with_extras=_with_extras,
    harm=_harm,
    command="spark roll",
)
