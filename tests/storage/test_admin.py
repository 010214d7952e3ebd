"""`derring backup`, `restore`, `copy` and `purge`, as their host types them."""

import asyncio
import os
import stat
import time
from functools import partial

import pytest
from sqlalchemy.util import await_
from typer.testing import CliRunner

from bot.app.cli import app
from storage import departures
from storage.admin import backups, files, transfer
from storage.database import NO_SERVER, opened
from storage.errors import Unusable
from tests.storage.jobs import GUILD, add_one, body_of, outcomes, put
from tests.support.databases import sql
from tests.support.postgres import PASSWORD

DAY = 86_400


@pytest.fixture
def derring(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "default_database", lambda: tmp_path / "derring.db")

    async def run(url, *words, typed=None):
        env = {"DERRING_DATABASE_URL": url}
        invoke = partial(CliRunner().invoke, catch_exceptions=False, env=env, input=typed)
        result = await asyncio.to_thread(invoke, app, [str(word) for word in words])
        assert PASSWORD not in result.output
        return result

    return run


async def test_a_backup_taken_under_load_is_of_one_moment(store, either_url, derring, tmp_path):
    await add_one(store, 1)
    backing_up, number = asyncio.create_task(derring(either_url, "backup")), 1
    while not backing_up.done():
        number += 1
        await add_one(store, number)
    assert backing_up.result().exit_code == 0, backing_up.result().output
    (backup,) = tmp_path.glob("derring-backup-*")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    counts = "SELECT CAST(body AS integer), (SELECT count(*) FROM journal) FROM documents"
    ((counter, entries),) = await sql(f"sqlite:///{backup}", counts)
    assert counter == entries >= 1


async def test_only_automatic_backups_expire(store, either_url, derring, tmp_path):
    await add_one(store, 1)
    await derring(either_url, "backup")
    (own,) = tmp_path.glob("derring-backup-*")
    assert "after 30 days" in (await derring(either_url, "restore", own, "--yes")).output
    files.beside(tmp_path / "derring.db", "before-upgrade-from-0001").touch()
    backups.remove_expired(either_url, time.time() + 29 * DAY)
    assert len(list(tmp_path.glob("*-before-*"))) == 2
    backups.remove_expired(either_url, time.time() + 31 * DAY)
    assert not list(tmp_path.glob("*-before-*"))
    assert own.exists()


async def test_restore_asks_first_and_keeps_what_it_replaces(store, either_url, derring, tmp_path):
    await add_one(store, 1)
    await derring(either_url, "backup", "saved.db")
    await add_one(store, 2)
    await put(store, "later")
    assert (await derring(either_url, "restore", "saved.db", typed="n\n")).exit_code == 1
    assert await body_of(store, "count") == "2"
    assert (await derring(either_url, "restore", "saved.db", typed="y\n")).exit_code == 0
    assert await body_of(store, "later") is None
    assert await add_one(store, 3) == 2
    (former,) = tmp_path.glob("*before-restore*")
    await derring(either_url, "restore", former, "--yes")
    assert await body_of(store, "later")


@pytest.mark.parametrize("damage", ["all", "pages", "missing"])
async def test_restore_replaces_a_ruined_database(
    open_store, sqlite_url, derring, tmp_path, damage
):
    store, file = await open_store(sqlite_url), tmp_path / "derring.db"
    await add_one(store, 1)
    await store.close()
    await derring(sqlite_url, "backup", "saved.db")
    whole = file.read_bytes()
    file.write_bytes(whole[: 4096 * (damage == "pages")].ljust(len(whole), b"x"))
    if damage == "missing":
        file.unlink()
    assert (await derring(sqlite_url, "restore", "saved.db", "--yes")).exit_code == 0
    assert await body_of(await open_store(sqlite_url), "count") == "1"
    assert len(list(tmp_path.glob("*before-restore*"))) == (damage != "missing")


async def test_a_file_that_is_no_usable_backup_replaces_nothing(
    store, either_url, derring, tmp_path
):
    await add_one(store, 1)
    await derring(either_url, "backup", "newer.db")
    (tmp_path / "cut.db").write_bytes((tmp_path / "newer.db").read_bytes()[:10_000])
    await sql("sqlite:///newer.db", "UPDATE alembic_version SET version_num = '9999'")
    (tmp_path / "notes.txt").write_text("not a database\n" * 100)
    (tmp_path / "empty.db").touch()
    reasons = {
        "newer.db": "newer Derring",
        "cut.db": "not a sound backup",
        "notes.txt": "not a sound backup",
        "empty.db": "not a backup of Derring",
    }
    for file, why in reasons.items():
        result = await derring(either_url, "restore", file, "--yes")
        assert result.exit_code == 1
        assert why in result.output
    assert await body_of(store, "count") == "1"


async def test_backup_neither_overwrites_nor_invents(open_store, sqlite_url, derring):
    assert "There is no database" in (await derring(sqlite_url, "backup")).output
    await open_store(sqlite_url)
    assert "already exists" in (await derring(sqlite_url, "backup", "derring.db")).output
    assert "no folder" in (await derring(sqlite_url, "backup", "nowhere/saved.db")).output


@pytest.mark.parametrize("folder", ["nightly/", "nightly", "derring.d/"])
async def test_backup_makes_its_folder_and_works_every_night(
    open_store, sqlite_url, derring, tmp_path, folder
):
    await open_store(sqlite_url)
    for _night in range(2):
        assert (await derring(sqlite_url, "backup", folder)).exit_code == 0
    assert len(list((tmp_path / folder).glob("derring-backup-*.db"))) == 2
    assert stat.S_IMODE((tmp_path / folder).stat().st_mode) == 0o700


@pytest.mark.parametrize("why", ["backup", "before-restore"])
async def test_a_killed_backups_draft_is_removed_but_not_one_in_progress(
    open_store, sqlite_url, derring, tmp_path, why
):
    await open_store(sqlite_url)
    backup = files.beside(tmp_path / "derring.db", why)
    killed, live = (backup.with_suffix(f".db.{name}.partial") for name in ("killed", "live"))
    killed.touch()
    live.touch()
    os.utime(killed, (0, time.time() - 2 * DAY))
    await derring(sqlite_url, "backup")
    backups.remove_expired(sqlite_url, time.time())
    assert list(tmp_path.glob("*.partial")) == [live]


async def test_copy_moves_every_row_and_play_goes_on(open_store, either_url, derring, monkeypatch):
    monkeypatch.setattr(transfer, "_PAGE", 7)
    source = await open_store("sqlite:///source.db")
    await outcomes(*(add_one(source, n) for n in range(1, 31)))
    await outcomes(*(put(source, key, name="🦇", due=True) for key in "aZé_B-9zYx"))
    result = await derring("sqlite:///source.db", "copy", either_url)
    assert "documents: 11 rows\njournal: 30 rows\nlinks: 30 rows\n" in result.output
    assert "Every row matches" in result.output
    assert await add_one(await open_store(either_url), 31) == 31
    again = await derring("sqlite:///source.db", "copy", either_url)
    assert again.exit_code == 1
    assert "already holds" in again.output


async def test_copy_keeps_nothing_if_the_source_changed(open_store, either_url, tmp_path):
    url = f"sqlite:///{tmp_path / 'source.db'}"
    source = await open_store(url)
    await add_one(source, 1)
    with pytest.raises(Unusable, match="differs"):
        await transfer.copy(url, either_url, lambda *_: await_(add_one(source, time.time_ns())))
    assert await sql(either_url, "SELECT count(*) FROM journal") == [(0,)]


async def test_purge_lists_and_asks_then_erases_only_long_gone_servers(store, either_url, derring):
    now = int(time.time())
    long_gone, recent, still_rolling, returned, present = range(GUILD, GUILD + 5)
    for guild in range(GUILD, GUILD + 5):
        await add_one(
            store, guild, guild=guild, at=now - DAY * (1 if guild == still_rolling else 40)
        )
    for left, back, days in [
        ([long_gone, still_rolling, returned], [], 31),
        ([recent], [returned], 29),
    ]:
        await store.write(NO_SERVER, (), partial(departures.record, left, back, now - days * DAY))

    declined = await derring(either_url, "purge", typed="\n")
    assert [g for g in range(GUILD, GUILD + 5) if str(g) in declined.output] == [long_gone]
    assert await body_of(store, "count", long_gone)

    assert "Erased 1 server." in (await derring(either_url, "purge", typed="y\n")).output
    known, gone = await store.query(departures.census)
    assert (known, gone) == ({recent, still_rolling, returned, present}, {recent, still_rolling})
    assert "No server" in (await derring(either_url, "purge")).output


async def test_purge_leaves_nothing_in_the_file_or_its_log(
    open_store, sqlite_url, derring, tmp_path
):
    store = await open_store(sqlite_url)
    await put(store, "diary", '"Secretdiary"')
    await store.write(NO_SERVER, (), partial(departures.record, [GUILD], [], 0))
    assert "Erased 1 server." in (await derring(sqlite_url, "purge", "--yes")).output
    assert not [
        file for file in tmp_path.glob("derring.db*") if b"Secretdiary" in file.read_bytes()
    ]


async def test_purge_spares_a_server_that_came_back_after_the_listing(store, either_url):
    await add_one(store, 1)
    async with opened(either_url) as connection:
        assert not await connection.run_sync(departures.purge, GUILD, int(time.time()))
    assert await body_of(store, "count")
