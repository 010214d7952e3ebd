"""Risus fights in `/gm forecast`."""

from collections.abc import Sequence
from functools import partial

from bot.engine.core.context import Context
from bot.engine.play.forecasts import Forecasting
from bot.games.risus.state import Hero
from rules.forecast import Fight
from rules.risus import rolls, tactics


def _prepare(_context: Context, party: Sequence[Hero], foes: Sequence[Hero]) -> Fight:
    return partial(tactics.play, list(map(_combatant, party)), list(map(_combatant, foes)))


def _combatant(hero: Hero) -> tactics.Combatant:
    kept = None if hero.is_npc else hero.sheet.best.name
    return tactics.combatant(hero.sheet, lambda name: hero.modifiers(name, rolls.FIGHTING), kept)


FORECASTING = Forecasting(
    prepare=_prepare,
    policy="Players keep to their best cliché and spend nothing. NPCs change cliché and spend"
    " blood, as in play. Everyone attacks the most hurt foe, with no teams or pumps.",
)
