"""Suggestions for /counter."""

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.play import counters
from bot.engine.play.autocomplete import Options, Suggester, fixed, from_character, playable
from bot.features.counters.actions import PARTY
from rules.model import Model

_PLAYABLE = playable(Model)
_OWN = from_character(Model, lambda _context, hero, _options: [c.name for c in counters.of(hero)])


def _holders(context: Context, options: Options) -> list[str]:
    return [*([PARTY] if context.is_gm else []), *_PLAYABLE.offer(context, options)]


def _names(context: Context, options: Options) -> list[str]:
    if not (context.is_gm and options.get("character") in (None, PARTY)):
        return list(_OWN.offer(context, options))
    party = characters.party(context, Model)
    counters.COUNTERS.preload(party)
    return list(dict.fromkeys(each.name for hero in party for each in counters.of(hero)))


HOLDERS = Suggester(_holders, _PLAYABLE.prefetch)
NAMES = Suggester(_names, _PLAYABLE.prefetch)
VALUES = fixed(["-1", "+1", "-2", "+2", "0"])
