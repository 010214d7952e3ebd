"""The table's clock, what followed when time passed, and progress clocks."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from bot.cards import pages
from bot.cards.card import Accent, Button, Card
from bot.cards.markup import bold, command, small
from bot.engine.core.context import Context
from bot.engine.core.versions import Unreadable
from bot.engine.live import live_cards
from bot.engine.play import story_time
from bot.engine.play.story_time import Passed
from bot.features.clocks.actions import (
    PassTime,
    RemoveClock,
    RevealClock,
    ShowClock,
    ShowTime,
    TickClock,
)
from bot.features.clocks.state import CLOCK, Clock
from bot.features.refills.actions import Refill
from rules import spans

_USUAL_SPANS = ("1 hour", "8 hours", "Next morning", "Next night")
_FOLLOWED_ROOM = 2400  # the changes to sheets are added below


def time_now(context: Context, minute: int | None) -> Card:
    buttons = [Button(span, PassTime(span=span)) for span in _USUAL_SPANS] if context.is_gm else []
    if minute is not None:
        return Card(f"It is {story_time.written(minute)}", controls=buttons, shows=ShowTime())
    start = story_time.written(story_time.START)
    how = f"The GM starts it by passing some time with {command('time')}, counted from {start}."
    return Card(
        "This table keeps no clock yet", [how], controls=buttons, private=True, shows=ShowTime()
    )


def time_passed(passed: Passed, followed: Sequence[str], refills: Sequence[str]) -> Card:
    title = f"{spans.written(0, passed.seconds)} later: {story_time.written(passed.after)}"
    buttons = [
        Button(f"Refill {label}", Refill(what=label), "primary", once=chr(ord("A") + number))
        for number, label in enumerate(refills)
    ]
    lines = [small(f"It was {story_time.written(passed.before)}")]
    return Card(title, lines + pages.first(followed, _FOLLOWED_ROOM), controls=buttons)


def public_lines(context: Context) -> list[str]:
    """The clocks that are not secret, for the roster. The fullest comes first."""
    clocks: list[Clock] = []
    with contextlib.suppress(Unreadable):  # using the clock gives the error
        clocks = [clock for clock in CLOCK.at_table(context).values() if not clock.secret]
    clocks.sort(key=lambda clock: clock.segments - clock.filled)
    lines = [f"{bold(clock.name)} {_face(clock)}" for clock in clocks]
    return [small(bold("CLOCKS")), *lines] if lines else []


def clock_card(key: str, clock: Clock) -> Card:
    buttons = []
    if not clock.is_full:
        buttons.append(Button("Tick", TickClock(key=key, by=1), "primary"))
    if clock.filled:
        buttons.append(Button("Untick", TickClock(key=key, by=-1)))
    if clock.secret:
        buttons.append(Button("Reveal", RevealClock(key=key)))
    buttons.append(Button("Remove", RemoveClock(key=key)))
    return Card(
        clock.name,
        [_face(clock)],
        footnote="Secret: only the GM sees it" if clock.secret else "",
        accent=Accent.FAILURE if clock.is_full else Accent.PLAIN,
        controls=buttons,
        private=clock.secret,
        shows=ShowClock(key=key),
        live="" if clock.secret else f"{CLOCK.kind}:{key}",
    )


def announced(key: str, clock: Clock, done: str) -> Card:
    return replace(clock_card(key, clock), logged_as=f"The clock {clock.name} is {done}")


def ticked(key: str, before: Clock, after: Clock) -> Card:
    title = f"{after.name}: {before.filled} → {after.filled}"
    full = Card(f"{after.name} is full", accent=Accent.FAILURE, private=after.secret)
    following = [full] if after.is_full else []
    return replace(clock_card(key, after), title=title, replace=True, also=following)


def removed(clock: Clock) -> Card:
    return Card(f"The clock {clock.name} is removed", private=clock.secret, replace=True)


@live_cards.draws(CLOCK.kind)
def live_card(context: Context, key: str) -> Card:
    clock = CLOCK.get(context, key)
    return clock_card(key, clock) if clock and not clock.secret else Card("This clock is gone")


def _face(clock: Clock) -> str:
    empty = clock.segments - clock.filled
    return f"{'▰' * clock.filled}{'▱' * empty} {clock.filled}/{clock.segments}"
