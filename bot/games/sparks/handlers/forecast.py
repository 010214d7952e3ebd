"""Sparks in `/gm forecast`."""

from collections.abc import Sequence

from bot.engine.context import Context
from bot.engine.forecasts import Forecasting
from bot.games.sparks.scene import table
from bot.games.sparks.state import Hero, house_rules
from rules.forecast import Fight
from rules.sparks import forecast
from rules.sparks.forecast import Combatant


def _prepare(context: Context, party: Sequence[Hero], foes: Sequence[Hero]) -> Fight:
    def combatant(hero: Hero) -> Combatant:
        weapons = [table.usual_weapon(context, hero), *table.own_weapons(hero)]
        return Combatant(hero.sheet, weapons, hero.armour, hero.modifiers)

    rules = house_rules(context)
    return forecast.prepare(list(map(combatant, party)), list(map(combatant, foes)), rules)


FORECASTING = Forecasting(prepare=_prepare, policy=forecast.POLICY)
