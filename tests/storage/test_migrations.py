import asyncio
import shutil
import stat
import sys

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.script import ScriptDirectory

from storage.admin import files
from storage.admin import migrate as migrations
from storage.admin.migrate import alembic_config, migrate
from storage.database import opened
from storage.errors import Unusable
from storage.schema import metadata
from tests.storage.jobs import add_one
from tests.support.databases import sql

NEXT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{head}"

def upgrade():
    op.create_table("novelty", sa.Column("id", sa.Integer))
    op.execute("UPDATE documents SET body = body || '0'")
    {last_step}
"""


@pytest.fixture
def release_next(tmp_path, monkeypatch):
    """Adds a migration, as a later release would."""

    def release(last_step="pass"):
        head = ScriptDirectory(migrations.FOLDER).get_current_head()
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(NEXT.format(head=head, last_step=last_step))
        monkeypatch.setattr(migrations, "FOLDER", folder)

    return release


async def tables(url):
    async with opened(url) as connection:
        return await connection.run_sync(lambda each: sa.inspect(each).get_table_names())


async def test_the_migrations_build_the_declared_schema(either_url):
    await migrate(either_url)
    async with opened(either_url) as connection:
        await connection.run_sync(lambda each: command.check(alembic_config(each)))
    assert set(await tables(either_url)) == {"alembic_version", *metadata.tables}


def test_every_column_is_documented():
    assert all(column.doc for table in metadata.tables.values() for column in table.c)


async def test_a_file_cut_to_nothing_is_refused_and_left_as_it_is(sqlite_url, tmp_path):
    await migrate(sqlite_url)
    (tmp_path / "derring.db").write_bytes(b"")
    with pytest.raises(Unusable, match=r"0 bytes.*derring restore"):
        await migrate(sqlite_url)
    assert (tmp_path / "derring.db").read_bytes() == b""


async def test_several_processes_at_once_apply_a_migration_once(store, either_url, release_next):
    await add_one(store, 1)
    release_next()
    await asyncio.gather(*(migrate(either_url) for _ in range(3)))
    assert await sql(either_url, "SELECT body FROM documents") == [("10",)]


async def test_a_migration_that_fails_leaves_nothing_behind(store, either_url, release_next):
    await add_one(store, 1)
    release_next("raise LookupError")
    with pytest.raises(LookupError):
        await migrate(either_url)
    assert "novelty" not in await tables(either_url)
    assert await sql(either_url, "SELECT body FROM documents") == [("1",)]


async def test_sqlite_is_backed_up_in_private_before_an_upgrade_and_only_then(
    open_store, sqlite_url, tmp_path, release_next
):
    await add_one(await open_store(sqlite_url), 1)
    await migrate(sqlite_url)
    assert not list(tmp_path.glob("*before-upgrade*"))
    release_next()
    await migrate(sqlite_url)
    (backup,) = tmp_path.glob("*before-upgrade*")
    assert await sql(f"sqlite:///{backup}", "SELECT body FROM documents") == [("1",)]
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("derring*")} == {0o600}


async def test_an_upgrade_removes_what_a_kill_left_of_its_backup(
    sqlite_url, tmp_path, release_next
):
    await migrate(sqlite_url)
    backup = files.beside(tmp_path / "derring.db", "before-upgrade-from-0001")
    killed = f"""
import os, pathlib, sqlite3
from storage.admin import files
with files.written_whole(pathlib.Path({str(backup)!r})) as draft:
    database = sqlite3.connect(draft)
    database.executescript("BEGIN; CREATE TABLE half (done)")
    os._exit(1)
"""
    await (await asyncio.create_subprocess_exec(sys.executable, "-c", killed)).wait()
    assert len(list(tmp_path.glob("*.partial*"))) == 2  # with its journal
    release_next()
    await migrate(sqlite_url)
    assert not list(tmp_path.glob("*.partial*"))


async def test_a_database_newer_than_the_code_is_refused(either_url):
    await migrate(either_url)
    await sql(either_url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Unusable, match="newer Derring"):
        await migrate(either_url)
