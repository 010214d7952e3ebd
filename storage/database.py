"""Connecting to SQLite or PostgreSQL, and the transactions of maintenance."""

import contextlib
from collections.abc import AsyncIterator, Collection, Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.address import address_of, for_asyncpg
from storage.connection import beginning
from storage.errors import FAILURES, Unavailable
from storage.schema import metadata

NO_SERVER = -1  # stands in for a server in what belongs to none, such as the migrations' lock

LOCK_SECONDS = 3.0  # how long a command waits for another program's lock
SILENCE_SECONDS = 10.0  # and for a server that says nothing

# No transaction opens by itself: `beginning` does that, with the right locks.
_OPTIONS: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "hide_parameters": True,
    "poolclass": sa.NullPool,
}


def engine_for_commands(url: str) -> sa.Engine:
    """An engine for `storage.connection.Connection`."""
    address = address_of(url)
    if address.drivername == "sqlite":
        return _sqlite(address).sync_engine
    engine = _postgres(address, command_timeout=SILENCE_SECONDS).sync_engine
    sa.event.listen(engine, "connect", _tune_for_commands)
    return engine


@contextlib.asynccontextmanager
async def opened(url: str) -> AsyncIterator[AsyncConnection]:
    """A connection of its own for maintenance, whose statements may rightly take minutes."""
    address = address_of(url)
    engine = _sqlite(address) if address.drivername == "sqlite" else _postgres(address)
    connection = engine.connect()
    try:
        await connection.start()
    except Exception as error:  # asyncpg's errors come through here unwrapped
        raise Unavailable from error
    try:
        yield connection
    finally:
        await connection.close()


def _sqlite(address: sa.URL) -> AsyncEngine:
    address = address.set(drivername="sqlite+aiosqlite")
    engine = create_async_engine(address, connect_args={"timeout": LOCK_SECONDS}, **_OPTIONS)
    sa.event.listen(engine.sync_engine, "connect", _set_up_sqlite)
    return engine


def _postgres(address: sa.URL, **limits: float) -> AsyncEngine:
    arguments = {"timeout": SILENCE_SECONDS, **limits, **for_asyncpg(address)}
    return create_async_engine("postgresql+asyncpg://", connect_args=arguments, **_OPTIONS)


def _set_up_sqlite(connection: Any, _record: Any) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.execute("PRAGMA fullfsync=ON")  # or on macOS a commit may stay in the drive's cache
    cursor.execute("PRAGMA secure_delete=ON")  # most builds leave deleted text in the file
    cursor.execute("PRAGMA wal_autocheckpoint=4000")  # pages; commands rewrite the same few
    cursor.close()


def _tune_for_commands(connection: Any, _record: Any) -> None:
    settings = {
        "lock_timeout": int(LOCK_SECONDS * 1000),
        # A process that hangs, or loses its network, must not keep its servers locked.
        "idle_in_transaction_session_timeout": int(SILENCE_SECONDS * 1000),
        # The planner takes each list of wants for 100 rows, and would scan the table to join them.
        "enable_hashjoin": "off",
        "enable_mergejoin": "off",
        "enable_seqscan": "off",
        "jit": "off",
    }
    sql = "; ".join(f"SET {name} = {value}" for name, value in settings.items())
    connection.run_async(lambda driver: driver.execute(sql))


def begin(connection: sa.Connection, guilds: Collection[int] | None) -> None:
    """Begin a transaction that locks these servers' data against writers; with None, all data."""
    for sql, (values,) in beginning(connection.dialect, guilds or ()):
        connection.exec_driver_sql(sql, tuple(values))
    if guilds is None and connection.dialect.name != "sqlite":
        connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)}")


@contextlib.contextmanager
def transaction(connection: sa.Connection, guilds: Collection[int] | None) -> Iterator[None]:
    if not connection.in_transaction():
        connection.begin()  # tells Alembic that the transaction is ours to commit
    begin(connection, guilds)
    try:
        yield
    except BaseException:
        with contextlib.suppress(*FAILURES):  # the failure may have ended it already
            connection.exec_driver_sql("ROLLBACK")
        raise
    connection.exec_driver_sql("COMMIT")


@contextlib.contextmanager
def unchanging(connection: sa.Connection) -> Iterator[None]:
    """Read the database as it is at one moment, while others go on writing."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    try:
        yield
    finally:
        with contextlib.suppress(*FAILURES):
            connection.exec_driver_sql("ROLLBACK")
