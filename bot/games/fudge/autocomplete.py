"""What autocomplete offers for Fudge's options."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine import autocomplete, characters
from bot.engine.autocomplete import Suggester
from bot.engine.context import Context
from bot.games.fudge.handlers.rolls import stunts_of
from bot.games.fudge.handlers.trees import trees_at
from rules.fudge.sheet import Sheet
from rules.fudge.traits import LEVELS, Approach

_KNOWN = autocomplete.from_sheet(Sheet, stunts_of)


def _stunts(context: Context, options: Mapping[str, Any]) -> Sequence[str]:
    if options.get("character") or characters.mine(context, Sheet):
        return _KNOWN.offer(context, options)
    return stunts_of(None)


def _role_stunts(context: Context, _options: Mapping[str, Any]) -> list[str]:
    return [stunt.name for stunt in trees_at(context).stunts]


def _prerequisites(context: Context, options: Mapping[str, Any]) -> list[str]:
    """The list that has been typed so far, with each way of ending it."""
    before, comma, last = str(options.get("requires", "")).rpartition(",")
    start = before + comma + " " * last.startswith(" ")
    return [start + name for name in _role_stunts(context, options)]


def _sides(naming: str, people: Suggester) -> Suggester:
    """Levels, approaches and, unless the option `naming` has said who, characters."""

    def offer(context: Context, options: Mapping[str, Any]) -> list[str]:
        who = [] if options.get(naming) else people.offer(context, options)
        return [*LEVELS, *who[:12], *Approach, *who[12:]]

    return Suggester(offer)


STUNTS = Suggester(_stunts)
ROLE_STUNTS = Suggester(_role_stunts)
PREREQUISITES = Suggester(_prerequisites)
OWN_SIDE = _sides("character", autocomplete.playable(Sheet))
RIVAL_SIDE = _sides("opponent", autocomplete.targets(Sheet))
