"""What `backup`, `restore`, `copy` and `purge` ask and say."""

import asyncio
import contextlib
import os
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa
import typer

from rules.text import count
from storage import departures
from storage.address import describe, file_of
from storage.admin import backups, files, transfer
from storage.admin.migrate import migrate
from storage.database import opened
from storage.errors import FAILURES, Unusable, reason
from storage.wiping import wipe_deleted

_DAY = 86_400  # seconds
_WIPE_TRIES = 50


def back_up(url: str, place: str) -> None:
    with _explained("Nothing was backed up"), _progress() as progress:
        _require_database(url)
        file = _backup_file(place)
        asyncio.run(backups.back_up(url, file, progress))
    typer.echo(f"Backed up {describe(url)} to {file}")


def _backup_file(typed: str) -> Path:
    """Return the file to write. A name with a final slash or no extension is a folder to make."""
    place = Path(typed)
    if place.exists() and not place.is_dir():
        raise Unusable(f"A file called {place} already exists. Name a new file, or a folder.")
    if not place.parent.is_dir():
        raise Unusable(f"There is no folder {place.parent}.")
    if place.suffix and not (place.is_dir() or typed.endswith(("/", os.sep))):
        return place
    place.mkdir(mode=0o700, exist_ok=True)
    files.remove_drafts(place / "derring", "backup", time.time() - files.DRAFT_SECONDS)
    return files.beside(place / "derring", "backup")


def restore(url: str, file: Path, *, yes: bool) -> None:
    if not yes:
        typer.confirm(f"Replace everything in {describe(url)} with {file}?", abort=True)
    with _explained("Nothing was restored"), _progress() as progress:
        former = asyncio.run(backups.restore(url, file, progress))
    typer.echo(f"Restored {describe(url)} from {file}")
    if former:
        typer.echo(f"What it held before is in {former}\n{files.WILL_BE_REMOVED}")


def copy(url: str, target: str) -> None:
    with _explained("Nothing was copied"), _progress() as progress:
        _require_database(url)
        if describe(url) == describe(target):
            raise Unusable("The target is the database that DERRING_DATABASE_URL already names.")
        asyncio.run(migrate(url))
        counts = asyncio.run(transfer.copy(url, target, progress))
    for table, rows in counts.items():
        typer.echo(f"{table}: {count(rows, 'row')}")
    typer.echo(f"Every row matches. Now set DERRING_DATABASE_URL to {describe(target)}")


def purge(url: str, days: int, *, yes: bool) -> None:
    async def work() -> None:
        await migrate(url)
        async with opened(url) as connection:
            await connection.run_sync(_purge, days, yes=yes)
            await connection.run_sync(_wipe)

    with _explained("The purge did not finish"):
        _require_database(url)
        asyncio.run(work())


def _purge(connection: sa.Connection, days: int, *, yes: bool) -> None:
    when = int(time.time()) - days * _DAY
    gone, long_ago = departures.gone_since(connection, when), f"over {count(days, 'day')} ago"
    if not gone:
        typer.echo(f"No server removed the bot {long_ago}.")
        return
    typer.echo(f"{'Server':<20}  {'Left on':<10}  {'Documents':>9}  {'Log entries':>11}")
    for guild, at, documents, entries in gone:
        day = datetime.fromtimestamp(at, UTC).date()
        typer.echo(f"{guild:<20}  {day}  {documents:>9,}  {entries:>11,}")
    if not yes:
        servers = count(len(gone), "server")
        typer.confirm(f"Erase the data of {servers} that left {long_ago}, for good?", abort=True)
    erased = sum(departures.purge(connection, each.guild, when) for each in gone)
    typer.echo(f"Erased {count(erased, 'server')}.")


def _wipe(connection: sa.Connection) -> None:
    """Rewrite a SQLite file, so that nothing that was ever erased is left in it."""
    wiped = wipe_deleted(connection)
    retries = (wipe_deleted(connection, rewrite_up_to=0) for _ in range(_WIPE_TRIES))
    if not (wiped.log_emptied or any(retry.log_emptied for retry in retries)):
        raise Unusable(
            "Another program is reading the database, so its -wal file may still hold erased data."
            " Close that program, and purge again."
        )


def _require_database(url: str) -> None:
    if (file := file_of(url)) and not file.is_file():
        raise Unusable(f"There is no database at {file}. Check DERRING_DATABASE_URL.")


@contextlib.contextmanager
def _explained(outcome: str) -> Iterator[None]:
    try:
        yield
    except (Unusable, *FAILURES) as error:
        raise SystemExit(f"{outcome}: {reason(error)}") from None


@contextlib.contextmanager
def _progress() -> Iterator[transfer.Progress]:
    """A bar for each pass over the rows, drawn once their number is known."""
    with contextlib.ExitStack() as stack:
        bar = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if bar is None or bar.finished:
                stack.close()
                drawn = typer.progressbar(length=total, label="Copying rows", show_pos=True)
                bar = stack.enter_context(drawn)
            bar.update(done - bar.pos)

        yield show
