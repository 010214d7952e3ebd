"""SQLite files: making, checking and cloning them."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from storage.errors import Unusable


def create_private(file: Path) -> None:
    """Make a missing file, for its owner only. SQLite gives its side files the same rights."""
    blank = _blank_database()
    # Only a missing one: closing any descriptor of a file drops the process's locks on it.
    try:
        with contextlib.suppress(FileExistsError), open(file, "xb", opener=_privately) as new:
            new.write(blank)
    except OSError as error:
        raise Unusable(f"Cannot create {file}: {error.strerror}.") from None


def require_contents(file: Path) -> None:
    """Refuse a file of no bytes, which SQLite would take for a new database. Ours never are."""
    if file.stat().st_size == 0:
        raise Unusable(
            f"{file} is empty (0 bytes), so whatever it held is lost. Bring back a backup with"
            f" `derring restore FILE`: look in {file.parent}, and wherever you keep them."
            " To start afresh, delete the empty file."
        )


def share_rights(file: Path) -> None:
    """Give a database's side files the rights that it has now, where that is allowed."""
    for side in ("-wal", "-shm"):
        with contextlib.suppress(OSError):
            shutil.copymode(file, f"{file}{side}")


def _privately(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)


def _blank_database() -> bytes:
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA user_version=0")  # any write makes the first page
        return database.serialize()


def beside(file: Path, why: str) -> Path:
    """An unused name for a dated copy of a file, in the same folder."""
    stem = f"{file.stem}-{why}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    copy, number = file.with_name(f"{stem}.db"), 1
    while copy.exists():
        number += 1
        copy = file.with_name(f"{stem}-{number}.db")
    return copy


@contextlib.contextmanager
def written_whole(file: Path) -> Iterator[Path]:
    """A private draft, which takes the file's name only once it is complete and sound."""
    handle, name = tempfile.mkstemp(prefix=f"{file.name}.", suffix=".partial", dir=file.parent)
    with os.fdopen(handle, "wb") as new:
        new.write(_blank_database())
    draft = Path(name)
    try:
        yield draft
        with _open(draft) as database:
            database.execute("PRAGMA journal_mode=DELETE")  # one file, which reads from anywhere
        check(draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def snapshot(source: Path, target: Path) -> None:
    """Write a new file that holds a database as it is at one moment, even while it is in use."""
    with written_whole(target) as draft:
        overwrite(source, draft)


def overwrite(source: Path, target: Path) -> None:
    """Replace one database's contents with another's, in one transaction."""
    with _open(source) as old, _open(target) as new:
        old.backup(new, progress=_unless_locked)


def check(file: Path) -> None:
    with _open(file) as database:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"the database is damaged: {' '.join(verdict.split())}")


def _unless_locked(status: int, _left: int, _pages: int) -> None:
    if status == sqlite3.SQLITE_BUSY:  # Python would otherwise try again for ever
        raise Unusable("Another program is keeping the database locked. Close it, and try again.")


def _open(file: Path) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", uri=True))
