"""Copying everything from one database to another, of either kind."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import orjson
import sqlalchemy as sa

from storage.admin.migrate import is_current, migrate
from storage.database import opened, transaction, unchanging
from storage.errors import Unusable
from storage.schema import metadata

Progress = Callable[[int, int], None]  # rows done, and rows in all

_PAGE = 2000  # rows
_TABLES = metadata.sorted_tables
_CONTINUE_NUMBERS = sa.text(
    "SELECT setval(pg_get_serial_sequence('journal', 'number'), max(number)) FROM journal"
)


async def copy(
    source: str, target: str, progress: Progress, *, replace: bool = False, live: bool = False
) -> dict[str, int]:
    """Copy every row, compare the two databases, and count the rows of each table.

    The target gets everything or nothing, and must be empty unless `replace` is set. Only a
    `live` source may change meanwhile: the copy is then of the moment at which it began.
    """
    async with opened(source) as reading:
        if not await reading.run_sync(is_current):
            raise Unusable("That database is empty or out of date. Start the bot on it once first.")
        await migrate(target)
        async with opened(target) as writing:
            old = await reading.run_sync(lambda connection: connection)
            return await writing.run_sync(_copy, old, progress, replace=replace, live=live)


def _copy(
    new: sa.Connection, old: sa.Connection, progress: Progress, *, replace: bool, live: bool
) -> dict[str, int]:
    with transaction(new, None):
        if not replace and any(_counts(new).values()):
            raise Unusable("The target already holds Derring's data. Copy into an empty database.")
        with unchanging(old):
            counts = _counts(old)
            _fill(new, old, progress, sum(counts.values()))
            copied = _fingerprint(old) if live else None
        if _fingerprint(new) != (copied or _fingerprint(old)):
            raise Unusable(
                "The copy differs from the original, so nothing was kept. If the bot is running,"
                " stop it and copy again."
            )
    return counts


def _fill(new: sa.Connection, old: sa.Connection, progress: Progress, total: int) -> None:
    done = 0
    for table in _TABLES:
        new.execute(table.delete())
        for page in _pages(old, table):
            new.execute(table.insert(), [row._asdict() for row in page])
            done += len(page)
            progress(done, total)
    if new.dialect.name == "postgresql":
        new.execute(_CONTINUE_NUMBERS)
        new.exec_driver_sql(f"ANALYZE {', '.join(metadata.tables)}")


def _counts(connection: sa.Connection) -> dict[str, int]:
    count = sa.select(sa.func.count())
    return {t.name: connection.execute(count.select_from(t)).scalar_one() for t in _TABLES}


def _fingerprint(connection: sa.Connection) -> list[int]:
    """Return a checksum of each table. It ignores order, which differs between databases."""
    return [
        sum(_hash(row) for page in _pages(connection, table) for row in page) for table in _TABLES
    ]


def _hash(row: sa.Row[Any]) -> int:
    return int.from_bytes(hashlib.blake2b(orjson.dumps(tuple(row)), digest_size=16).digest())


def _pages(connection: sa.Connection, table: sa.Table) -> Iterator[Sequence[sa.Row[Any]]]:
    key = list(table.primary_key)
    query = first = table.select().order_by(*key).limit(_PAGE)
    while page := connection.execute(query).all():
        yield page
        last = [sa.literal(page[-1]._mapping[column], column.type) for column in key]
        query = first.where(sa.tuple_(*key) > sa.tuple_(*last))
