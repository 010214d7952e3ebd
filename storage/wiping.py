"""Making sure that what was deleted is gone from SQLite's files too."""

import sqlalchemy as sa

_QUICK_TO_REWRITE = 8_000_000  # bytes
_PATIENCE = 100  # milliseconds; commands wait meanwhile


def wipe_deleted(connection: sa.Connection, *, rewrite: bool = False) -> bool:
    """Empty the write-ahead log, and say whether that worked: a long reader can prevent it.

    Deleting overwrites a row with zeros, but the log still holds its page as it was. Moving a row
    between pages can also leave a stray piece of it, which only rewriting the file is sure to
    remove. That is done where it takes no time, or if `rewrite` is set.
    """
    if connection.dialect.name != "sqlite":
        return True
    run = connection.exec_driver_sql
    size = run("PRAGMA page_count").scalar_one() * run("PRAGMA page_size").scalar_one()
    if rewrite or size <= _QUICK_TO_REWRITE:
        run("VACUUM")
    run("PRAGMA wal_checkpoint(PASSIVE)")  # most of the work, while commands go on
    run(f"PRAGMA busy_timeout={_PATIENCE}")
    return not run("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
