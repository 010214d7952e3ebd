"""How a Risus character answers the GM's request for a roll, or `/roll` by name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Option
from bot.engine.core.context import Context
from bot.engine.play.games import Ask, Harm
from bot.games.risus.actions.rolls import Extra, RollCliche
from bot.games.risus.handlers.outcomes import after_losing_dice
from bot.games.risus.state import Hero
from bot.games.risus.views.planner import pump_options, spending_options
from bot.games.risus.views.wording import notice
from rules.risus.rolls import lose_dice
from rules.text import count_dice


def _extras(hero: Hero, what: str) -> list[Option]:
    return spending_options(hero.sheet) + pump_options(hero.sheet.named(what))


def _with_extras(action: RollCliche, values: Sequence[str]) -> RollCliche:
    pump = max((int(value) for value in values if value.isdecimal()), default=0)
    extras = [Extra(value) for value in values if not value.isdecimal()]
    return replace(action, extras=extras, pump=pump)


def _harm(context: Context, hero: Hero, harm: Harm) -> Card:
    """Damage is dice, lost from the cliché that was rolled."""
    hero.save(lose_dice(hero.sheet, hero.sheet.cliche(harm.rolled), harm.amount))
    fall = after_losing_dice(context, hero, hero.sheet.cliche(harm.rolled))
    return notice(f"{hero.name} loses {count_dice(harm.amount)}").plus(also=fall)


ASK = Ask(
    choices=lambda sheet: sheet.cliche_names,
    action=lambda ref, cliche, target: RollCliche(character=ref, cliche=cliche, target=target),
    needs_target=True,
    extras=_extras,
    with_extras=_with_extras,
    harm=_harm,
    command="risus roll",
)
