"""SQLite files: making, checking and cloning them."""

import contextlib
import glob
import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from platformdirs import user_data_path

from storage.errors import Unusable

KEPT_DAYS = 30  # for a backup that nobody asked for, since it holds whatever is erased later
WILL_BE_REMOVED = f"The bot removes that file after {KEPT_DAYS} days. To keep it, rename it."
DRAFT_SECONDS = 86_400  # after so long, nobody is still writing an unfinished backup

_STAMP = "%Y%m%d-%H%M%S"
_AUTOMATIC = r"-before-(?:restore|upgrade-from-\w+)-(\d{8}-\d{6})(?:-\d+)?\.db(?:-wal|-shm)?"


def default_database() -> Path:
    """Return the SQLite file that is used if the host names none, having made its folder."""
    folder = user_data_path("derring", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / "derring.db"


def create_private(file: Path) -> None:
    """Create a blank database that only its owner can read, unless the file exists."""
    blank = _blank_database()
    # Only a missing one: closing any descriptor of a file drops the process's locks on it.
    try:
        with contextlib.suppress(FileExistsError), open(file, "xb", opener=_privately) as new:
            new.write(blank)
    except OSError as error:
        raise Unusable(f"Cannot create {file}: {error.strerror}.") from None


def require_contents(file: Path) -> None:
    """Refuse a file of 0 bytes. It has lost its data, but SQLite would take it for a new one."""
    if file.stat().st_size == 0:
        raise Unusable(
            f"{file} is empty (0 bytes), so whatever it held is lost. Bring back a backup with"
            f" `derring restore FILE`: look in {file.parent}, and wherever you keep them."
            " To start afresh, delete the empty file."
        )


def share_rights(file: Path) -> None:
    """Copy a database's permissions to its -wal and -shm files, where that is allowed."""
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
    """Return an unused path for a copy of a file: in its folder, and named for `why` and now."""
    stem = f"{file.stem}-{why}-{datetime.now(UTC):{_STAMP}}"
    copy, number = file.with_name(f"{stem}.db"), 1
    while copy.exists():
        number += 1
        copy = file.with_name(f"{stem}-{number}.db")
    return copy


def expired_backups(file: Path, now: float) -> list[Path]:
    """Return the automatic backups beside a database whose names date them over 30 days ago."""
    pattern = re.compile(re.escape(file.stem) + _AUTOMATIC)
    oldest_kept = f"{datetime.fromtimestamp(now, UTC) - timedelta(KEPT_DAYS):{_STAMP}}"
    named = ((each, pattern.fullmatch(each.name)) for each in file.parent.iterdir())
    return [each for each, found in named if found and found[1] < oldest_kept]


def remove_drafts(file: Path, why: str, before: float) -> None:
    """Delete what a kill left of copies named by `beside(file, why)`, if untouched since then."""
    for draft in file.parent.glob(f"{glob.escape(file.stem)}-{why}-*.db.*.partial*"):
        with contextlib.suppress(FileNotFoundError):  # another process has just finished it
            if draft.stat().st_mtime < before:
                draft.unlink()


@contextlib.contextmanager
def written_whole(file: Path) -> Iterator[Path]:
    """Yield a temporary database to fill. It replaces `file` only if it is finished and sound."""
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


@contextlib.contextmanager
def _open(file: Path) -> Iterator[sqlite3.Connection]:
    address = f"{file.absolute().as_uri()}?mode=rw"
    with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
        database.execute("PRAGMA fullfsync=ON")  # for macOS
        yield database
