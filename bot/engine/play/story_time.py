"""The time in a table's story, and what follows when it passes.

A moment is a number of minutes since the midnight that begins day 1.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from bot.cards.markup import secret
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from rules import spans
from rules.model import Model
from rules.refusal import Refusal
from rules.spans import DAY, HOUR
from rules.text import fold

DAWN, NOON, DUSK = 6 * HOUR, 12 * HOUR, 20 * HOUR
START = 8 * HOUR

_TIMES_OF_DAY = {
    **dict.fromkeys(("dawn", "sunrise", "morning", "day", "tomorrow", "overnight"), DAWN),
    **dict.fromkeys(("noon", "midday"), NOON),
    **dict.fromkeys(("dusk", "sunset", "evening", "night", "nightfall", "tonight"), DUSK),
    "midnight": 0,
}
_UNTIL = re.compile(r"^(?:(?:until|till|to|the|next|this) )+")
_ON_THE_CLOCK = re.compile(r"(\d\d?)(?::(\d\d)|(?= ?[ap]m)) ?([ap]m)?")


class StoryTime(Model):
    minute: int


STORY_TIME = DocumentType("time", StoryTime)


class Passed(NamedTuple):
    """The moments before and after the GM moved the clock."""

    before: int
    after: int

    @property
    def minutes(self) -> int:
        return self.after - self.before

    @property
    def dawns(self) -> int:
        return self._times_it_struck(DAWN)

    @property
    def dusks(self) -> int:
        return self._times_it_struck(DUSK)

    def _times_it_struck(self, time_of_day: int) -> int:
        return (self.after - time_of_day) // DAY - (self.before - time_of_day) // DAY


Follower = Callable[[Context, Character[Any], Passed], Iterable[str]]
F = TypeVar("F", bound=Follower)

_FOLLOWERS: list[tuple[type[Model], Follower]] = []


def follows(sheet: type[Model]) -> Callable[[F], F]:
    """Register what passing time does to each character with such a sheet; `Model` is any.

    The function saves its changes, and gives lines for the card, which name the character. A secret
    NPC's lines reach the GM alone.
    """

    def register(follower: F) -> F:
        _FOLLOWERS.append((sheet, follower))
        return follower

    return register


def now(context: Context) -> int | None:
    """Return the time, or None if the table keeps no clock."""
    stored = STORY_TIME.get(context)
    return stored.minute if stored else None


def written(minute: int) -> str:
    day, time_of_day = divmod(minute, DAY)
    return f"day {day + 1:,}, {time_of_day // HOUR:02}:{time_of_day % HOUR:02}"


def moment_after(minute: int, typed: str) -> int:
    """When a span such as "3 days" ends, or when it is next "night" or "14:30"."""
    text = _UNTIL.sub("", fold(typed))
    if text in ("week", "month", "year", "hour"):
        return minute + spans.read(f"1 {text}")
    time_of_day = _time_of_day(text)
    if time_of_day is None:
        return minute + spans.read(typed)
    return minute + ((time_of_day - minute) % DAY or DAY)


def _time_of_day(text: str) -> int | None:
    clock = _ON_THE_CLOCK.fullmatch(text)
    if clock is None:
        return _TIMES_OF_DAY.get(text)
    hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3]
    if minute >= HOUR or hour > (12 if half else 23):
        raise Refusal(f"There is no such time of day as {text}.")
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    return hour * HOUR + minute


def advance(context: Context, typed: str) -> tuple[Passed, list[str]]:
    """Move the clock, starting it if need be. Return the span, and lines on what followed."""
    before = now(context) or START
    passed = Passed(before, moment_after(before, typed))
    STORY_TIME.put(context, StoryTime(minute=passed.after))
    lines = [
        secret(hero, line)
        for sheet, follower in _FOLLOWERS
        for hero in characters.readable(characters.including_unseen(context, sheet))
        for line in follower(context, hero, passed)
    ]
    return passed, lines
