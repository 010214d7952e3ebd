"""The bot's access to the database: `read`, `write`, and queries for maintenance."""

import contextlib
from collections.abc import Awaitable, Callable, Collection
from typing import TypeVar

import sqlalchemy as sa

from storage.admin.migrate import migrate
from storage.database import NO_SERVER, engine_for_commands, opened
from storage.documents import Document, Want, keyed
from storage.errors import FAILURES, Busy, Unavailable
from storage.reader import Reader
from storage.schema import documents
from storage.session import Session
from storage.writer import Writer

T = TypeVar("T")

_PROBE = Document("probe", "probe", "{}")


class Store:
    def __init__(self, url: str) -> None:
        self.url, engine = url, engine_for_commands(url)
        self.reader = Reader(engine)
        self.writer = Writer(engine, self.reader)

    async def open(self) -> None:
        """Create the database, or bring it up to date."""
        try:
            await migrate(self.url)
        except FAILURES as error:
            raise Unavailable from error

    def keep_tasks(self) -> None:
        """Let the reader's and the writer's tasks wait for work, rather than end when idle.

        Starting a greenlet costs a lone command as much as its handler does. It is not the
        default, because a simulation takes a waiting task for a bot that is still at work.
        """
        self.reader.stays = self.writer.stays = True

    def give_up(self) -> None:
        """Fail every waiting job."""
        self.writer.give_up()
        self.reader.give_up()

    async def close(self) -> None:
        if self.writer.messages and not self.writer.failing:
            with contextlib.suppress(Busy, Unavailable):
                await self.write(NO_SERVER, (), lambda _session: None)
        await self.writer.close()
        await self.reader.close()

    def read(
        self, guild: int, wants: Collection[Want], work: Callable[[Session], T]
    ) -> Awaitable[T]:
        """Run `work` on committed data, without waiting for the writer. It changes nothing."""
        return self.reader.submit(guild, wants, work, 0)

    def write(
        self,
        guild: int,
        wants: Collection[Want],
        work: Callable[[Session], T],
        interaction: int = 0,
    ) -> Awaitable[T]:
        """Run `work`, and return its result once it is on disk. An interaction runs only once.

        `work` may be run again if its batch fails, so it must touch nothing but its session.
        """
        return self.writer.submit(guild, wants, work, interaction)

    def note_message(self, interaction: int, message: int) -> None:
        """Record which message shows a log entry. It is stored with the next commit."""
        self.writer.messages[interaction] = message

    async def query(self, work: Callable[[sa.Connection], T], *, alone: bool = False) -> T:
        """Work across servers, on a connection of its own. Writes wait for it only if `alone`."""
        turn = self.writer.turn if alone else contextlib.nullcontext()
        try:
            async with opened(self.url) as connection, turn:
                return await connection.run_sync(work)
        except FAILURES as error:
            raise Unavailable from error

    async def due(self) -> list[tuple[int, int]]:
        """The server and table of each document that a background task has yet to deal with."""
        due = sa.select(documents.c.guild, documents.c.table_id).where(documents.c.due)
        return await self.query(lambda connection: [(g, t) for g, t in connection.execute(due)])

    async def check(self, *, write: bool = False) -> None:
        """Raise `Unavailable` unless the database can be read, and, after a failure, written."""
        await self.read(NO_SERVER, [keyed(_PROBE.key)], lambda _session: None)
        if write or self.writer.failing:
            await self.write(NO_SERVER, (), lambda session: session.put(_PROBE, undoable=False))
