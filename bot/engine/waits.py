"""What a table is waiting for: a turn, an answer, a roll. Each source lists its own."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from bot.cards.card import Action
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.versions import Unreadable


class Wait(NamedTuple):
    character: Character[Any] | None  # none, if it is `members` who have to decide
    what: str  # completes "Waiting for Vesna to"
    since: int  # Unix time
    channel: int
    answer: Action  # does it, or opens the choices, for whoever plays the character
    skip: Action | None = None  # how the GM goes on without them
    secluded: bool = False  # it arose in a prep channel or a private thread
    members: Sequence[int] = ()


Source = Callable[[Context], Iterable[Wait]]

_SOURCES: list[Source] = []


def source(lister: Source) -> Source:
    _SOURCES.append(lister)
    return lister


def at_table(context: Context) -> list[Wait]:
    """Everything that is awaited, oldest first."""
    waits: list[Wait] = []
    for lister in _SOURCES:
        with contextlib.suppress(Unreadable):  # using that scene or request gives the error
            waits += lister(context)
    return sorted(waits, key=lambda wait: wait.since)
