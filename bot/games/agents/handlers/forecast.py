"""Agents of OS in `/gm forecast`."""

from collections.abc import Sequence

from bot.engine.context import Context
from bot.engine.forecasts import Forecasting
from bot.games.agents.scene import combatant
from bot.games.agents.state import Agent, house_rules
from rules.agents import forecast
from rules.forecast import Fight


def _prepare(context: Context, party: Sequence[Agent], foes: Sequence[Agent]) -> Fight:
    sides = list(map(combatant, party)), list(map(combatant, foes))
    return forecast.prepare(*sides, house_rules(context))


FORECASTING = Forecasting(prepare=_prepare, policy=forecast.POLICY)
