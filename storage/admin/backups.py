"""Backing up and restoring. A backup is one SQLite file, whichever database it is of."""

import logging
import sqlite3
import tempfile
from pathlib import Path

from storage.address import file_of
from storage.admin import files
from storage.admin.migrate import migrate, revision_of
from storage.admin.transfer import Progress, copy
from storage.database import opened
from storage.errors import Unusable

log = logging.getLogger(__name__)


async def back_up(url: str, backup: Path, progress: Progress) -> None:
    """Write the database as it is at one moment. The bot may be running."""
    if file := file_of(url):
        files.require_contents(file)
        files.snapshot(file, backup)
    else:
        with files.written_whole(backup) as draft:
            await copy(url, _url_of(draft), progress, live=True)


async def restore(url: str, backup: Path, progress: Progress) -> Path | None:
    """Replace the database with a backup, and return the file that holds its former contents."""
    with tempfile.TemporaryDirectory() as folder:
        upgraded = Path(folder, "backup.db")
        await _prepare(backup, upgraded)
        if file := file_of(url):
            return _restore_file(upgraded, file)
        await migrate(url)
        former = files.beside(files.default_database(), "before-restore")
        await back_up(url, former, progress)
        await copy(_url_of(upgraded), url, progress, replace=True)
        return former


def remove_expired(url: str, now: float) -> None:
    """Delete the old backups that an upgrade or a restore made. A failure is only logged."""
    try:
        file = file_of(url) or files.default_database()
        files.remove_drafts(file, "before", now - files.DRAFT_SECONDS)
        for backup in files.expired_backups(file, now):
            backup.unlink(missing_ok=True)
            log.info("Removed %s, which was over %d days old", backup, files.KEPT_DAYS)
    except OSError as error:
        log.warning("Cannot remove old backups: %s", error)


async def _prepare(backup: Path, upgraded: Path) -> None:
    """Check a backup and bring a copy of it up to date, before anything is replaced."""
    try:
        files.snapshot(backup, upgraded)
    except sqlite3.DatabaseError as error:
        raise Unusable(f"{backup} is not a sound backup: {error}.") from None
    async with opened(_url_of(upgraded)) as connection:
        if not await connection.run_sync(revision_of):
            raise Unusable(f"{backup} is not a backup of Derring.")
    await migrate(_url_of(upgraded), back_up=False)


def _restore_file(backup: Path, file: Path) -> Path | None:
    former = files.beside(file, "before-restore") if file.exists() else None
    try:
        if former:
            files.snapshot(file, former)
    except sqlite3.OperationalError:  # such as a full disk
        raise
    except sqlite3.DatabaseError:  # SQLite cannot read it, so it is set aside just as it is
        for side in ("", "-wal", "-shm"):
            if (part := Path(f"{file}{side}")).exists():
                part.rename(f"{former}{side}")
    files.create_private(file)
    files.overwrite(backup, file)
    return former


def _url_of(file: Path) -> str:
    return f"sqlite:///{file}"
