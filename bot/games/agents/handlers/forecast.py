"""Agents of OS in `/gm forecast`."""

from collections.abc import Sequence

from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.engine.play.forecasts import Forecasting
from bot.games.agents.scene import combatant
from bot.games.agents.state import Agent, house_rules
from rules.agents import forecast
from rules.agents.combat import Combatant
from rules.forecast import Fight


def _prepare(context: Context, party: Sequence[Agent], foes: Sequence[Agent]) -> Fight:
    by_name: dict[str, list[Combatant]] = {}
    for foe in foes:
        by_name.setdefault(groups.group_name(foe.plain_name), []).append(combatant(foe))
    return forecast.Simulation([*map(combatant, party)], [*by_name.values()], house_rules(context))


FORECASTING = Forecasting(prepare=_prepare, policy=forecast.POLICY)
