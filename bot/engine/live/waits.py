"""What a table is waiting for: a turn, an answer, a roll. Each source lists its own."""

import contextlib
import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from bot.cards.audience import Audience
from bot.cards.card import Action, Card
from bot.engine.cast import permissions
from bot.engine.core import audiences
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.tables import Caller
from bot.engine.core.versions import Unreadable
from storage import documents
from storage.documents import Want


class Wait(NamedTuple):
    character: Character[Any] | None  # None if `members` must decide
    what: str  # completes "Waiting for Vesna to"
    since: int  # Unix time
    channel: int
    answer: Action  # what the awaited player runs: it acts, or opens their choices
    skip: Action | None = None  # how the GM goes on without them
    secluded: bool = False  # it arose in a prep channel or a private thread
    members: Sequence[int] = ()  # if empty and there is no character, the GMs
    draw: Callable[[], Card] | None = None  # its public card, if that shows what can change
    halts_play: bool = False  # while it stands, nobody at the table is reminded or skipped
    holds_up_play: bool = True  # False for a mere notice, which nobody is reminded of or chased for

    @property
    def audience(self) -> Audience:
        return audiences.of_play_in(self.channel, secluded=self.secluded)

    @property
    def key(self) -> str:
        told = f"{self.character and self.character.ref}{self.answer}"
        return hashlib.blake2b(told.encode(), digest_size=8).hexdigest()


Source = Callable[[Context], Iterable[Wait]]

_SOURCES: dict[str, Source] = {}


def source(kind: str) -> Callable[[Source], Source]:
    """Register the function that lists the waits held in one kind of document."""

    def register(lister: Source) -> Source:
        _SOURCES[kind] = lister
        return lister

    return register


def prefetch(_caller: Caller, table_id: int) -> list[Want]:
    return [documents.at_table(table_id, kind) for kind in _SOURCES]


def at_table(context: Context) -> list[Wait]:
    """Everything that is awaited, oldest first."""
    waits: list[Wait] = []
    context.session.load(prefetch(context.caller, context.table_id))
    for lister in _SOURCES.values():
        with contextlib.suppress(Unreadable):  # using that scene or request gives the error
            waits += lister(context)
    return sorted(waits, key=lambda wait: wait.since)


def awaited(context: Context, wait: Wait) -> Sequence[int]:
    """Return the members who must act. It is empty if a GM must, and the table names none."""
    if wait.members or wait.character is None:
        return wait.members or context.table.gms
    return permissions.deciders(context, wait.character)
