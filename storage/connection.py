"""The connection that the reader or the writer keeps, with the fewest trips between threads."""

import asyncio
import sqlite3
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.util import await_

from storage import errors

T = TypeVar("T")

Rows = Sequence[Sequence[Any]]
Step = tuple[str, Rows]  # compiled SQL, and a row of parameters for each time that it runs

ROLLBACK: Step = ("ROLLBACK", [()])

_COMMIT: Step = ("COMMIT", [()])
_LOCK_GUILDS = "SELECT pg_advisory_xact_lock(g) FROM unnest(CAST($1 AS bigint[])) g"


def beginning(dialect: sa.Dialect, guilds: Collection[int]) -> list[Step]:
    """What opens a transaction in which no other process can write to these servers' data."""
    if dialect.name == "sqlite":
        return [("BEGIN IMMEDIATE", [()])]
    return [
        ("BEGIN ISOLATION LEVEL READ COMMITTED", [()]),  # reads must see past the lock's wait
        (_LOCK_GUILDS, [(sorted(guilds),)]),  # sorted, so that there is no deadlock
    ]


class Connection:
    """Its methods may wait, though never in the event loop, so call them under `greenlet_spawn`.

    SQLite gets a thread for whatever can take long: a lock, a flush, or an open-ended query.
    """

    def __init__(self, engine: sa.Engine) -> None:
        self.dialect = engine.dialect
        self._thread = ThreadPoolExecutor(1) if engine.dialect.name == "sqlite" else None
        self._connection = self._call(engine.connect)
        self._driver: Any = self._connection.connection.driver_connection
        if self._thread:
            ((self._patience,),) = self.run(("PRAGMA busy_timeout", [()]))
            self.run(("PRAGMA busy_timeout=0", [()]))

    def run(self, *steps: Step) -> Rows:
        """Run steps that go straight to their rows, and give what the last one returns.

        Waking SQLite's thread costs more than they do, so it takes them only to wait for a lock.
        """
        if not steps:
            return ()
        if not self._thread:
            return self._run_on_postgres(steps)
        try:
            return self._run_on_sqlite(steps)
        except sa.exc.OperationalError as error:
            if self._driver.in_transaction or not errors.may_pass(error):
                raise
        return self._call(self._waiting_for_locks, lambda: self._run_on_sqlite(steps))

    def execute(self, statement: sa.Executable, values: Any = None) -> Rows:
        def run() -> Rows:
            return _rows(self._connection.execute(statement, values))

        return self._call(self._waiting_for_locks, run) if self._thread else run()

    def commit(self) -> None:
        self._call(self._run_on_sqlite if self._thread else self._run_on_postgres, [_COMMIT])

    def close(self) -> None:
        """Let go, whatever state it is in. An open transaction is rolled back."""
        try:
            self._call(self._connection.invalidate)
            self._connection.close()
        finally:
            if self._thread:
                self._thread.shutdown(wait=False)

    def _call(self, function: Callable[..., T], *arguments: Any) -> T:
        if self._thread is None:
            return function(*arguments)
        loop = asyncio.get_running_loop()
        return await_(loop.run_in_executor(self._thread, function, *arguments))

    def _waiting_for_locks(self, work: Callable[[], Rows]) -> Rows:
        self._driver.execute(f"PRAGMA busy_timeout={self._patience}")
        try:
            return work()
        finally:
            self._driver.execute("PRAGMA busy_timeout=0")

    def _run_on_postgres(self, steps: Sequence[Step]) -> Rows:
        for sql, rows in steps:
            result = self._connection.exec_driver_sql(sql, [tuple(row) for row in rows])
        return _rows(result)

    def _run_on_sqlite(self, steps: Sequence[Step]) -> Rows:
        cursor = self._driver.cursor()
        try:
            for sql, rows in steps:
                if len(rows) == 1:
                    cursor.execute(sql, rows[0])
                else:
                    cursor.executemany(sql, rows)
            found: Rows = cursor.fetchall()
        except sqlite3.Error as error:
            raise sa.exc.DBAPIError.instance(sql, None, error, sqlite3.Error) from error
        finally:
            cursor.close()  # or a traceback that held it would keep the database locked
        return found


def _rows(result: sa.CursorResult[Any]) -> Rows:
    return result.all() if result.returns_rows else ()
