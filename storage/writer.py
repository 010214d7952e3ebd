"""The writer runs jobs in order, and commits once for them all."""

import asyncio
import random
import time
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError
from sqlalchemy.util import await_

from storage import errors
from storage.admin import files
from storage.batch import Batch
from storage.connection import ROLLBACK, Connection, beginning
from storage.errors import Redelivered
from storage.job import Job
from storage.reader import Reader
from storage.schema import receipts
from storage.session import Session

_CROWD, _GATHER_SECONDS = 4, 0.005

_RECEIPTS = sa.select(receipts.c.interaction, receipts.c.attempt)


class Writer(Reader):
    def __init__(self, engine: sa.Engine, reader: Reader) -> None:
        super().__init__(engine)
        self._reader, self.messages = reader, reader.messages
        self._found_read_only = False
        self.turn = asyncio.Lock()  # while another task holds it, jobs wait and none is written

    def _serve_next_batch(self) -> None:
        await_(self.turn.acquire())
        try:
            super()._serve_next_batch()
        finally:
            self.turn.release()

    def _pause_after(self, jobs: int) -> float:
        """Return how long to let the next batch gather. Larger batches share one disk flush."""
        return _GATHER_SECONDS if jobs >= _CROWD else 0

    def _report(self, outage: Exception) -> None:
        self._found_read_only = errors.is_read_only_file(outage)
        super()._report(outage)

    def _connect(self) -> Connection:
        if self.failing and self._found_read_only:
            # The side files may have become read-only too. A process's connections share them,
            # so they stay open for reading only until the last of those is closed.
            files.share_rights(Path(self._engine.url.database or ""))
            await_(self._reader.close())
        return super()._connect()

    def _run(self, connection: Connection, jobs: list[Job]) -> None:
        try:
            self._commit(connection, jobs, check_receipts=any(job.in_doubt for job in jobs))
        except IntegrityError:  # redeliveries are rare, so the primary key finds them first
            connection.run(ROLLBACK)
            self._commit(connection, jobs, check_receipts=True)

    def _commit(self, connection: Connection, jobs: list[Job], *, check_receipts: bool) -> None:
        opening = beginning(connection.dialect, {job.guild for job in jobs})
        if check_receipts:
            connection.run(*opening)
            opening, jobs = [], _not_yet_handled(connection, jobs)
        batch = Batch(connection, self._statements, self.messages)
        batch.load(((job.guild, job.wants) for job in jobs), *opening)
        attempt, now = 1 + random.getrandbits(40), int(time.time())
        handled: dict[int, Job] = {}
        for job in jobs:
            if job.interaction in handled:
                job.error = Redelivered()
                continue
            session = Session(batch, job.guild, job.interaction)
            job.attempt(session)
            if job.interaction:
                handled[job.interaction] = job
                batch.receipts.append((job.interaction, now, attempt))
            session.finish()
        steps = batch.writes()
        if noted := [(message, interaction) for interaction, message in self.messages.items()]:
            steps.append((self._statements.place, noted))
        connection.run(*steps)
        for job in handled.values():
            job.in_doubt = attempt
        try:
            connection.commit()
        except Exception as error:
            if not errors.may_have_committed(error):
                for job in handled.values():
                    job.in_doubt = 0
            raise
        for _message, interaction in noted:
            self.messages.pop(interaction, None)


def _not_yet_handled(connection: Connection, jobs: list[Job]) -> list[Job]:
    """Settle the jobs that have a receipt already, and give the rest.

    The caller holds their servers' locks, so any earlier transaction is over by now.
    """
    known = receipts.c.interaction.in_([job.interaction for job in jobs])
    attempts = {row[0]: row[1] for row in connection.execute(_RECEIPTS.where(known))}
    fresh = []
    for job in jobs:
        if job.interaction not in attempts:
            fresh.append(job)
        else:
            if not job.in_doubt or attempts[job.interaction] != job.in_doubt:
                job.error = Redelivered()
            job.settle()
        job.in_doubt = 0
    return fresh
