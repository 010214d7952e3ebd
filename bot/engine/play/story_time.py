"""The time in a table's story, and what follows when it passes.

A moment is a number of minutes since the midnight that begins day 1.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from bot.cards import faces
from bot.cards.card import Action, Button, Card
from bot.cards.markup import bold, secret
from bot.engine.cast import characters
from bot.engine.core.actions import type_of
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.core.versions import same
from rules import spans
from rules.model import Model
from rules.spans import DAWN, DAY, DUSK, HOUR
from rules.text import quoted, upper_first

A = TypeVar("A", bound=Action)

START = 8 * HOUR


class StoryTime(Model):
    minute: int
    second: int = 0


STORY_TIME = DocumentType("time", StoryTime, upgrades=[same])


class Passed(NamedTuple):
    """The moments before and after the GM moved the clock."""

    before: int
    after: int
    odd_seconds: int = 0  # how far the second hand moved, forward or back

    @property
    def minutes(self) -> int:
        return self.after - self.before

    @property
    def seconds(self) -> int:
        return 60 * self.minutes + self.odd_seconds

    @property
    def ends_the_scene(self) -> bool:
        return self.seconds >= 60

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


def in_seconds(context: Context) -> int:
    """Return the time in seconds. A table that keeps no clock is at its start."""
    stored = STORY_TIME.get(context) or StoryTime(minute=START)
    return 60 * stored.minute + stored.second


def roll_span(context: Context, typed: str) -> tuple[str, list[str]]:
    """Roll any dice in a span. Return it with their totals in their place, and lines on them."""
    text, throws = spans.rolled(typed, context)
    return text, [
        f"Rolled {each.notation}: {faces.dice(each.faces, each.sides)} = {bold(each.total)}"
        for each in throws
    ]


def asks_about_spans(handler: Callable[[Context, A], Card]) -> Callable[[Context, A], Card]:
    """Make a handler answer a span such as "1:30" with a button for each of its readings."""

    @wraps(handler)
    def asking(context: Context, action: A) -> Card:
        try:
            return handler(context, action)
        except spans.Ambiguous as span:
            arguments = reversed(type_of(action).arguments(action).items())
            option = next((name for name, typed in arguments if typed == span.typed), None)
            if option is None:
                raise
            context.rewind()
            buttons = [
                Button(upper_first(each), replace(action, **{option: each}), once="s")
                for each in span.readings
            ]
            return Card(f"What does {quoted(span.typed)} mean?", controls=buttons, private=True)

    return asking


def advance(context: Context, typed: str) -> tuple[Passed, list[str]]:
    """Move the clock, starting it if need be. Return the span, and lines on what followed."""
    before = in_seconds(context)
    minute, second = divmod(before + spans.seconds_in(typed, before), 60)
    passed = Passed(before // 60, minute, second - before % 60)
    STORY_TIME.put(context, StoryTime(minute=minute, second=second))
    lines = [
        secret(hero, line)
        for sheet, follower in _FOLLOWERS
        for hero in characters.readable(characters.including_unseen(context, sheet))
        for line in follower(context, hero, passed)
    ]
    return passed, lines
