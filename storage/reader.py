"""The reader serves many waiting jobs at once, on its own connection. The writer builds on it."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Collection
from typing import Any

import sqlalchemy as sa
from sqlalchemy.util import await_, greenlet_spawn

from storage import errors
from storage.batch import Batch
from storage.connection import Connection
from storage.documents import Want
from storage.errors import Busy
from storage.job import Job
from storage.session import Session
from storage.statements import Statements

WAITING_LIMIT = 5000
BATCH_LIMIT = 250  # a batch holds up the event loop, and a lock for each of its servers
DOUBT_SECONDS = 30.0  # for the database to come back and say whether a commit took effect

_RECONNECT_PAUSE = 0.25

log = logging.getLogger(__name__)


class Reader:
    """Runs jobs in batches. Its task starts on demand, and ends when idle unless it `stays`."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine, self._statements = engine, Statements(engine.dialect)
        self._connection: Connection | None = None
        self._waiting: list[Job] = []
        self._serving: list[Job] = []
        self._task: asyncio.Task[None] | None = None
        self._wake, self._closing = asyncio.Event(), False
        self.stays = False
        self.batches = 0
        self.messages: dict[int, int] = {}  # see `Store.note_message`
        self.failing = self._given_up = False

    @property
    def waiting(self) -> int:
        return len(self._waiting) + len(self._serving)

    def submit(
        self, guild: int, wants: Collection[Want], work: Callable[[Session], Any], interaction: int
    ) -> asyncio.Future[Any]:
        if len(self._waiting) >= WAITING_LIMIT or self._given_up:
            raise Busy
        loop = asyncio.get_running_loop()
        job = Job(guild, wants, work, interaction, loop.create_future())
        self._waiting.append(job)
        if self._task is None:
            self._task = loop.create_task(greenlet_spawn(self._serve_until_closed))
        self._wake.set()
        return job.future

    def give_up(self) -> None:
        """Fail every job for good, so that each can be told so before the process ends."""
        self._given_up = True
        self._fail_all(None)
        if self._task:
            self._task.cancel()

    async def close(self) -> None:
        """Finish what is waiting, and let go of the connection. A later job opens another."""
        if self._task:
            self._closing = True
            self._wake.set()
            await asyncio.wait([self._task])
        await greenlet_spawn(self._disconnect)

    def _disconnect(self) -> None:
        if connection := self._connection:
            self._connection = None
            with contextlib.suppress(Exception):
                connection.close()

    def _serve_until_closed(self) -> None:
        try:
            while self._waiting or (self.stays and not self._closing):
                if self._waiting:
                    self._serve_next_batch()
                else:
                    self._wake.clear()
                    await_(self._wake.wait())
        finally:
            self._task, self._serving, self._closing = None, [], False

    def _serve_next_batch(self) -> None:
        self._serving = self._waiting[:BATCH_LIMIT]
        del self._waiting[:BATCH_LIMIT]
        try:
            self._serve(self._serving)
        except Exception as outage:  # noqa: BLE001 - every job must hear of it
            self._report(outage)
        served, self._serving = len(self._serving), []
        if (pause := self._pause_after(served)) or self._waiting:
            await_(asyncio.sleep(pause))  # even with none, the batch's replies go first

    def _pause_after(self, _jobs: int) -> float:
        return 0

    def _serve(self, jobs: list[Job]) -> None:
        """Run these jobs and deliver their results. Raise if the database is down."""
        began = time.monotonic()
        while True:
            was_connected = self._connection is not None
            try:
                self._connection = self._connection or self._connect()
                self._run(self._connection, jobs)
                break
            except Exception as error:
                could_connect = self._connection is not None
                self._disconnect()
                if could_connect and not errors.is_outage(error):
                    self._isolate(jobs, error)
                    return
                if any(job.in_doubt for job in jobs) and time.monotonic() - began < DOUBT_SECONDS:
                    await_(asyncio.sleep(_RECONNECT_PAUSE))
                elif not (was_connected and errors.is_disconnect(error)):  # else it was just stale
                    raise
        self.batches += 1
        if self.failing:
            self.failing = False
            log.info("The database is serving the %s again", type(self).__name__.lower())
        for job in jobs:
            job.settle()

    def _connect(self) -> Connection:
        return Connection(self._engine)

    def _isolate(self, jobs: list[Job], error: Exception) -> None:
        """The database refused some job's value. Halve the batch until that job is alone."""
        if len(jobs) > 1:
            self._serve(jobs[: len(jobs) // 2])
            self._serve(jobs[len(jobs) // 2 :])
        elif jobs[0].in_doubt:
            jobs[0].fail(error)
        else:
            jobs[0].error = error
            jobs[0].settle()

    def _report(self, outage: Exception) -> None:
        """Log an outage and fail every waiting job, as each would only meet the same timeout."""
        if not self.failing:
            name = type(self).__name__.lower()
            log.error("The database failed the %s: %s", name, errors.reason(outage))
        self.failing = True
        self._fail_all(outage)

    def _fail_all(self, cause: Exception | None) -> None:
        for job in self._serving + self._waiting:
            job.fail(cause)
        self._waiting = []

    def _run(self, connection: Connection, jobs: list[Job]) -> None:
        # A copy, since the writer may store and forget one after a query here has missed it.
        batch = Batch(connection, self._statements, dict(self.messages))
        batch.load((job.guild, job.wants) for job in jobs)
        for job in jobs:
            job.attempt(Session(batch, job.guild, job.interaction))
