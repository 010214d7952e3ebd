"""The database fails, each job is told the truth, and service resumes by itself."""

import asyncio
import contextlib
import os
import tempfile
import threading
from pathlib import Path

import pytest
import sqlalchemy as sa
from sqlalchemy.util import greenlet_spawn

from storage import database, reader
from storage.database import opened
from storage.errors import Redelivered, Unavailable, Uncertain
from storage.store import Store
from tests.storage.jobs import GUILD, add_one, body_of, outcomes, put
from tests.support.databases import sql


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.1)


async def on_the_writers_connection(store, statement):
    await store.write(GUILD, (), lambda _: None)
    await greenlet_spawn(store.writer._connection.run, (statement, [()]))


async def test_a_lock_fails_writes_but_not_reads_until_it_is_lifted(store, either_url):
    await add_one(store, 1)
    async with opened(either_url) as other:
        await other.run_sync(database.begin, [GUILD])
        assert await outcomes(add_one(store, 2), add_one(store, 3)) == [Unavailable] * 2
        assert await body_of(store, "count") == "1"
        assert store.writer.failing
    await store.check()
    assert not store.writer.failing
    assert await add_one(store, 2) == 2


@pytest.mark.parametrize("fault", ["max_page_count = 1", "query_only = true"])
async def test_a_full_or_read_only_file_changes_nothing(open_store, sqlite_url, fault):
    store = await open_store(sqlite_url)
    await add_one(store, 1)
    await on_the_writers_connection(store, f"PRAGMA {fault}")
    jobs = add_one(store, 2), put(store, "big", "x" * 100_000)
    assert await outcomes(*jobs) == [Unavailable] * 2
    assert await add_one(store, 3) == 2


@pytest.fixture
def ordinary_folder():
    """A folder in which rights count, as they do not for root."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        os.seteuid(user)


@pytest.mark.skipif(os.name != "posix", reason="it uses POSIX rights")
@pytest.mark.parametrize("from_the_start", [True, False])
async def test_a_file_that_is_made_writable_again_is_written_to(
    open_store, sqlite_url, request, from_the_start
):
    await add_one(await open_store(sqlite_url), 1)  # so that everything has been imported
    file = request.getfixturevalue("ordinary_folder") / "derring.db"
    store = Store(f"sqlite:///{file}")
    await store.open()
    if not from_the_start:
        await body_of(store, "count")
    file.chmod(0o400)
    assert await body_of(store, "count") is None
    assert await outcomes(add_one(store, 1)) == [Unavailable]
    file.chmod(0o600)
    assert await add_one(store, 2) == 1
    await store.close()


async def test_a_read_only_server_changes_nothing(open_store, postgres_url):
    store = await open_store(postgres_url)
    await on_the_writers_connection(store, "SET default_transaction_read_only = on")
    assert await outcomes(add_one(store, 1)) == [Unavailable]
    assert await add_one(store, 2) == 1


async def test_a_connection_that_died_while_idle_costs_no_command(open_store, postgres_url):
    store = await open_store(postgres_url)
    assert (await add_one(store, 1), await body_of(store, "count")) == (1, "1")
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    await sql(
        postgres_url, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}"
    )
    assert (await add_one(store, 2), await body_of(store, "count")) == (2, "2")


async def test_giving_up_tells_every_waiting_job(store, either_url):
    jobs = [add_one(store, 1), store.read(GUILD, (), lambda _: None)]
    await asyncio.sleep(0)
    store.give_up()
    assert await outcomes(*jobs) == [Unavailable] * 2
    await store.close()
    assert await sql(either_url, "SELECT count(*) FROM journal") == [(0,)]


class Cable:
    """A relay to PostgreSQL, which can be cut as a COMMIT passes through it."""

    def __init__(self, url):
        self._address = sa.make_url(url)
        self.cut = None  # "before" or "after" the server gets the next COMMIT
        self.stays_cut = self.is_down = self.is_silent = False

    @contextlib.asynccontextmanager
    async def plugged_in(self):
        relay = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        address = self._address.set(host="127.0.0.1", port=relay.sockets[0].getsockname()[1])
        self.url = address.render_as_string(hide_password=False)
        yield self
        relay.close()

    async def _relay(self, from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(
            self._address.host, self._address.port
        )
        ends = to_bot, to_server
        await asyncio.gather(
            self._pump(from_bot, to_server, ends), self._pump(from_server, to_bot, ends)
        )

    async def _pump(self, reader, writer, ends):
        with contextlib.suppress(ConnectionError):
            while not self.is_down and (data := await reader.read(1 << 16)):
                side = "after" if writer is ends[0] else "before"
                # The server's answer names the command, as does a first request for it.
                if self.cut == side and b"COMMIT\0" in data:
                    self.cut, self.is_down = None, self.stays_cut
                    break
                if not self.is_silent:
                    writer.write(data)
        for end in ends:
            end.close()


@pytest.fixture
async def cable(postgres_url):
    async with Cable(postgres_url).plugged_in() as plugged:
        yield plugged


@pytest.mark.parametrize("cut", ["before", "after"])
async def test_a_connection_lost_at_commit_is_settled_by_its_receipts(cable, open_store, cut):
    store = await open_store(cable.url)
    cable.cut = cut
    refused = store.write(GUILD, (), lambda _: 1 / 0, 9)
    ended = await outcomes(refused, add_one(store, 1), add_one(store, 1), add_one(store, 2))
    assert cable.cut is None
    assert ended == [ZeroDivisionError, 1, Redelivered, 2]
    assert await body_of(store, "count") == "2"


async def test_an_unanswered_commit_is_never_called_no_change(cable, open_store, monkeypatch):
    monkeypatch.setattr(reader, "DOUBT_SECONDS", 0.3)
    store = await open_store(cable.url)
    cable.cut, cable.stays_cut = "after", True
    assert await outcomes(add_one(store, 1)) == [Uncertain]
    assert await outcomes(add_one(store, 2)) == [Unavailable]
    cable.is_down = False
    assert await add_one(store, 3) == 2


async def test_a_server_that_goes_silent_is_given_up_on(cable, open_store, monkeypatch):
    monkeypatch.setattr(database, "SILENCE_SECONDS", 1)
    store = await open_store(cable.url)
    await add_one(store, 1)
    cable.is_silent = True
    assert await outcomes(add_one(store, 2)) == [Unavailable]
    cable.is_silent = False
    assert await add_one(store, 3) == 2


async def test_a_slow_read_holds_up_neither_the_event_loop_nor_a_write(open_store, sqlite_url):
    store, reading, may_end = await open_store(sqlite_url), threading.Event(), threading.Event()

    def slow_disk():
        reading.set()
        return not may_end.wait(10)  # nonzero would abort the read

    await body_of(store, "count")
    await store.reader._connection._driver.set_progress_handler(slow_disk, 1)
    read = asyncio.ensure_future(body_of(store, "count"))
    await asyncio.to_thread(reading.wait)
    assert await add_one(store, 1) == 1
    assert not read.done()
    may_end.set()
    assert await read in (None, "1")
