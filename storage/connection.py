"""The connection that the reader or the writer keeps."""

import sqlite3
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.util import await_

Rows = Sequence[Sequence[Any]]
Step = tuple[str, Rows]  # compiled SQL, and a row of parameters for each time that it runs

ROLLBACK: Step = ("ROLLBACK", [()])

_COMMIT: Step = ("COMMIT", [()])
_LOCK_GUILDS = "SELECT pg_advisory_xact_lock(g) FROM unnest(CAST($1 AS bigint[])) g"


def beginning(dialect: sa.Dialect, guilds: Collection[int]) -> list[Step]:
    """Return the statements that begin a transaction and lock these servers' data."""
    if dialect.name == "sqlite":
        return [("BEGIN IMMEDIATE", [()])]
    return [
        ("BEGIN ISOLATION LEVEL READ COMMITTED", [()]),  # reads must see past the lock's wait
        (_LOCK_GUILDS, [(sorted(guilds),)]),  # sorted, so that there is no deadlock
    ]


class Connection:
    """Call its methods under `greenlet_spawn`, where waiting does not hold up the event loop."""

    def __init__(self, engine: sa.Engine) -> None:
        self.dialect = engine.dialect
        self._connection = engine.connect()
        self._driver: Any = self._connection.connection.driver_connection

    def run(self, *steps: Step) -> Rows:
        """Run compiled statements in order, and return the rows that the last one finds."""
        if not steps:
            return ()
        if self.dialect.name == "sqlite":
            return await_(self._run_on_sqlite(steps))
        for sql, rows in steps:
            result = self._connection.exec_driver_sql(sql, [tuple(row) for row in rows])
        return _rows(result)

    def execute(self, statement: sa.Executable, values: Any = None) -> Rows:
        return _rows(self._connection.execute(statement, values))

    def commit(self) -> None:
        self.run(_COMMIT)

    def close(self) -> None:
        """Close it, whatever state it is in. An open transaction is rolled back."""
        self._connection.invalidate()
        self._connection.close()

    async def _run_on_sqlite(self, steps: Sequence[Step]) -> Rows:
        """Run steps on the driver: one trip each to aiosqlite's thread, not a cursor's four."""
        found: Rows = ()
        try:
            for sql, rows in steps:
                if len(rows) == 1:
                    found = await self._driver.execute_fetchall(sql, rows[0])
                else:
                    # Left to the garbage collector, it would be closed outside aiosqlite's thread.
                    cursor = await self._driver.executemany(sql, rows)
                    await cursor.close()
        except sqlite3.Error as error:
            raise sa.exc.DBAPIError.instance(sql, None, error, sqlite3.Error) from error
        return found


def _rows(result: sa.CursorResult[Any]) -> Rows:
    return result.all() if result.returns_rows else ()
