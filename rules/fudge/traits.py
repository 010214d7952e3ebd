"""Approaches, roles, wounds and ladder words, and how each is read from what was typed."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from rules import names
from rules.ladder import Level
from rules.model import Name
from rules.text import fold, listing


class Approach(StrEnum):
    CAREFUL = "Careful"
    CLEVER = "Clever"
    FLASHY = "Flashy"
    FORCEFUL = "Forceful"
    QUICK = "Quick"
    SNEAKY = "Sneaky"


class Role(StrEnum):
    STRONG = "Strong"
    FAST = "Fast"
    TOUGH = "Tough"
    SMART = "Smart"
    DEDICATED = "Dedicated"
    CHARISMATIC = "Charismatic"


# A listed one, or else the name of a table's own.
AnyRole = Annotated[Role | Name, Field(union_mode="left_to_right")]


class Wound(StrEnum):
    """From the lightest to the worst."""

    SCRATCH = "Scratch"
    HURT = "Hurt"
    VERY_HURT = "Very Hurt"
    INCAPACITATED = "Incapacitated"
    NEAR_DEATH = "Near Death"


MANNERS = {
    Approach.CAREFUL: "slowly and thoroughly, missing nothing",
    Approach.CLEVER: "by wits, working the problem out",
    Approach.FLASHY: "with flair, so that everyone looks",
    Approach.FORCEFUL: "by sheer muscle",
    Approach.QUICK: "with speed and agility",
    Approach.SNEAKY: "unseen, or by a trick",
}

CALLINGS = {
    Role.STRONG: "hits hard, and is at home in a fight",
    Role.FAST: "gets there first, and is hard to catch",
    Role.TOUGH: "stays standing when others would fall",
    Role.SMART: "knows things, and knows how to use them",
    Role.DEDICATED: "keeps watch, and does not waver",
    Role.CHARISMATIC: "talks people round",
}

LEVELS = {level.word: level for level in reversed(Level)}  # best first

Rolled = Approach | Level  # what a roll starts from

_ROLLED: dict[str, Rolled] = {str(approach): approach for approach in Approach} | LEVELS
_EXACTLY: dict[str, Rolled] = {fold(word): rolled for word, rolled in _ROLLED.items()} | {
    number: level for level in Level for number in (f"{level:d}", f"{level:+d}")
}


def exactly(typed: str) -> Rolled | None:
    """The approach or level with just that name. A level may also be its number, -3 to +3."""
    return _EXACTLY.get(fold(typed))


def read_approach(typed: str) -> Approach:
    return names.find(typed, list(Approach), "approach")


def read_role(typed: str, own: Iterable[str] = ()) -> str:
    return names.find(typed, list(dict.fromkeys([*Role, *own])), "role")


def read_level(typed: str) -> Level:
    if isinstance(level := exactly(typed), Level):
        return level
    return LEVELS[names.find(typed, list(LEVELS), "ladder word")]


def read_rolled(typed: str) -> Rolled:
    if (rolled := exactly(typed)) is not None:
        return rolled
    return _ROLLED[names.find(typed, list(_ROLLED), "approach or ladder word")]


def _from_word(value: object) -> Level:
    level = LEVELS.get(value) if type(value) is str else value
    if type(level) is Level or type(level := exactly(str(value))) is Level:
        return level
    raise ValueError(f"a rating is one of {listing(LEVELS, 'or')}")


# A level that is stored as its word, so that an exported sheet can be read and edited.
Rating = Annotated[
    Level,
    BeforeValidator(_from_word),
    PlainSerializer(lambda level: level.word, return_type=str, when_used="json"),
]
