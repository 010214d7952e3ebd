"""The same load on an empty SQLite database and on a huge one. It needs about 3 GB of disk."""

import contextlib
import os
import sqlite3
import tempfile
import time
from pathlib import Path

from benchmarks.load import seat, spend_and_feed, warmed
from benchmarks.rig import running
from tests.wire import Discord

CHARACTERS, ENTRIES, SERVERS = 1_000_000, 5_000_000, 100_000

_COUNTING = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {})"


def _inflate(path: Path) -> None:
    """Copy a real character and a real entry into many other servers."""
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.executescript(f"""
            PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-1000000;
            CREATE TEMP TABLE d AS SELECT * FROM documents WHERE kind = 'character' LIMIT 1;
            CREATE TEMP TABLE j AS SELECT * FROM journal ORDER BY number DESC LIMIT 1;
            {_COUNTING.format(CHARACTERS)}
            INSERT INTO documents (guild, key, kind, body, owner, table_id, name, due,
                                   revision, stamp)
            SELECT i % {SERVERS} + 1, printf('%014d', i), kind, body, i + 1, i % {SERVERS} + 1,
                   name || i, 0, 1, i FROM n, d;
            {_COUNTING.format(ENTRIES)}
            INSERT INTO journal (guild, interaction, at, actor, table_id, channel, public, hidden,
                                 rolled, undone)
            SELECT i % {SERVERS} + 1, i + 1, at, i % {CHARACTERS} + 1, i % {SERVERS} + 1, channel,
                   public, hidden, rolled, 0 FROM n, j;
        """)


async def main() -> None:
    print()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "big.db"
        for size in ("empty", "huge"):
            if size == "huge":
                _inflate(path)
                os.sync()  # or the first commit would wait for all of it to reach the disk
            async with Discord(keep=5000) as discord:
                began = time.perf_counter()
                async with running(
                    discord, "derring", DERRING_DATABASE_URL=f"sqlite:///{path}"
                ) as bot:
                    started = time.perf_counter() - began
                    figures = await warmed([bot], await seat(discord, 50), spend_and_feed)
            print(
                f"{size:5} database, {path.stat().st_size / 1e9:.1f} GB:",
                f"up in {started:.2f} s, {figures}",
            )
