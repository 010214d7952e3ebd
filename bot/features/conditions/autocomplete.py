"""Suggestions for /condition."""

from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.autocomplete import Options, fixed, from_character
from rules.model import Model

_COMMON = ("Blessed", "Blinded", "Exhausted", "Frightened", "Hidden", "Poisoned", "Prone")


def _names(_context: Context, hero: Character[Model], options: Options) -> list[str]:
    held = [condition.name for condition in hero.profile.conditions]
    return held if options.get("remove") else [*held, *_COMMON]


NAMES = from_character(Model, _names)
MODIFIERS = fixed(["-1", "-2", "+1", "+2", "advantage", "disadvantage", "none"])
_BRIEF = ("1 round", "3 rounds", "1d4 rounds", "my next turn", "1 minute", "the scene")
DURATIONS = fixed([*_BRIEF, "1 hour", "next dawn", "3 days", "the end of the session", "removed"])
