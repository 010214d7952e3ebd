"""How a Spark answers the GM's request for a roll, or `/roll` by name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Option
from bot.engine.context import Context
from bot.engine.games import Ask, Harm
from bot.games.sparks.actions.rolls import RollPool
from bot.games.sparks.handlers.health import news_of
from bot.games.sparks.scene import table
from bot.games.sparks.state import Hero
from bot.games.sparks.views.attacks import soak_lines
from bot.games.sparks.views.health import damage_card
from rules.refusal import Refusal
from rules.sparks import d10, daring, health, pools, rolls
from rules.sparks.combat import after_soak
from rules.sparks.health import WOUNDS, Wound
from rules.sparks.rolls import Attempt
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
    before, pool = hero.sheet, table.soak_pool(hero, kind)
    soaked = Attempt(pool).roll(context) if pool else None
    taken = after_soak(harm.amount, soaked)
    wounds, excess = health.hurt(before.wounds, taken, kind)
    hero.save(before.but(wounds=wounds))
    card = damage_card(hero, before.wounds, taken, kind, excess=excess)
    if soaked and not taken:
        card.title = f"{hero.name} soaks all {harm.amount} {kind} damage"
    if soaked:
        card.lines = [soak_lines(hero, Attempt(pool), soaked), *card.lines]
    card.also = news_of(context, hero, before)
    return card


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
