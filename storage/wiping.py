"""Making sure that what was deleted is gone from SQLite's files too.

Deleting overwrites a row with zeros, but the write-ahead log still holds its page as it was. And
moving a row between pages can leave a stray piece of it, which only rewriting the file removes.
"""

from typing import NamedTuple

import sqlalchemy as sa

from storage.schema import receipts

# Commands wait while the file is rewritten, for about 6 ms a megabyte.
AT_ANY_TIME, WHEN_QUIET = 24_000_000, 300_000_000  # bytes

_PATIENCE = 100  # milliseconds, for readers to finish; commands wait for that too


class Wiped(NamedTuple):
    log_emptied: bool  # a long reader can prevent it
    rewritten: bool


def wipe_deleted(connection: sa.Connection, rewrite_up_to: int | None = None) -> Wiped:
    """Rewrite the file, unless it has more than so many bytes, and empty the write-ahead log.

    Nothing should write meanwhile: SQLite before 3.51.3 can lose a commit that one connection
    makes during another's checkpoint. So the only checkpoint is one that takes the write lock.
    """
    if connection.dialect.name != "sqlite":
        return Wiped(log_emptied=True, rewritten=True)
    run = connection.exec_driver_sql
    size = run("PRAGMA page_count").scalar_one() * run("PRAGMA page_size").scalar_one()
    rewritten = rewrite_up_to is None or size <= rewrite_up_to
    if rewritten:
        run("PRAGMA wal_autocheckpoint=0")
        run("VACUUM")
    run(f"PRAGMA busy_timeout={_PATIENCE}")
    is_busy = run("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
    return Wiped(log_emptied=not is_busy, rewritten=rewritten)


def last_command_at(connection: sa.Connection) -> int:
    latest = sa.select(receipts.c.at).order_by(receipts.c.interaction.desc()).limit(1)
    return connection.scalar(latest) or 0
