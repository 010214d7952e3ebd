"""A wipe never overlaps a commit, which older SQLites can answer by losing the commit."""

import asyncio
from types import SimpleNamespace

from bot.engine.core.timers import WIPE
from bot.engine.pipeline import chores
from storage import wiping
from tests.storage.jobs import GUILD, add_one, body_of
from tests.support.databases import sql


async def test_commands_wait_for_a_wipe_and_none_is_lost(open_store, sqlite_url, monkeypatch):
    store, wipe_deleted, meanwhile = await open_store(sqlite_url), wiping.wipe_deleted, []

    def watched(connection, **options):
        before = store.writer.batches
        wiped = wipe_deleted(connection, **options)
        meanwhile.append((store.writer.batches - before, store.writer.waiting, wiped))
        return wiped

    monkeypatch.setattr(wiping, "wipe_deleted", watched)
    engine = SimpleNamespace(store=store, clock=lambda: 0)
    wipe, count = asyncio.create_task(chores.wipe(engine, GUILD, WIPE)), 0
    while not wipe.done():
        count += 1
        await add_one(store, count)
    await wipe
    assert meanwhile == [(0, 1, wiping.Wiped(log_emptied=True, rewritten=True))]
    assert await body_of(store, "count") == str(count)


async def test_a_commit_is_flushed_past_the_drives_cache_on_macos(sqlite_url):
    assert await sql(sqlite_url, "PRAGMA fullfsync") == [(1,)]
