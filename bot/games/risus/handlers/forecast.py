"""Risus fights in `/gm forecast`."""

from collections.abc import Sequence
from functools import partial

from bot.engine.context import Context
from bot.engine.forecasts import Forecasting
from bot.games.risus.state import Hero
from rules.forecast import Fight
from rules.risus import forecast, rolls


def _prepare(_context: Context, party: Sequence[Hero], foes: Sequence[Hero]) -> Fight:
    return partial(forecast.play, list(map(_combatant, party)), list(map(_combatant, foes)))


def _combatant(hero: Hero) -> forecast.Combatant:
    best = hero.sheet.best
    extra = rolls.extra_dice(hero.modifiers(best.name, rolls.FIGHTING))
    return forecast.Combatant(best.dice, extra)


FORECASTING = Forecasting(
    prepare=_prepare,
    policy="Everyone keeps to their best cliché and attacks the most hurt foe, with no teams, pumps"
    " or blood.",
)
