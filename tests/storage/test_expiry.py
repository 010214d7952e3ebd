from functools import partial

from storage import expiry
from storage.database import NO_SERVER
from storage.documents import TIMER
from tests.storage.jobs import GUILD, add_one, body_of, put
from tests.support.databases import sql


async def test_pruning_takes_only_what_has_expired(store):
    await put(store, "expired", until=100)
    await put(store, "fresh", until=101)
    await put(store, "overdue", kind=TIMER, until=50)
    await put(store, "lasting")
    await put(store, "deleted")
    await store.write(GUILD, (), lambda session: session.delete("deleted", undoable=False))
    assert not await store.write(NO_SERVER, (), partial(expiry.prune, now=100))
    left = await sql(store.url, "SELECT key FROM documents ORDER BY key")
    assert left == [("fresh",), ("lasting",), ("overdue",)]


async def test_old_receipts_are_pruned_a_page_at_a_time_and_the_log_stays(store, monkeypatch):
    monkeypatch.setattr(expiry, "PAGE", 2)
    for interaction in range(1, 5):
        await add_one(store, interaction)
    await sql(store.url, "UPDATE receipts SET at = at - 90000 WHERE interaction < 4")
    prune = partial(store.write, NO_SERVER, (), partial(expiry.prune, now=0))
    assert [await prune(), await prune()] == [True, False]
    assert await sql(store.url, "SELECT interaction FROM receipts") == [(4,)]
    assert await sql(store.url, "SELECT count(*) FROM journal") == [(4,)]
    assert await body_of(store, "count") == "4"


async def test_due_timers_are_listed_across_servers_earliest_first(store):
    await put(store, "b", kind=TIMER, until=20)
    await put(store, "a", kind=TIMER, until=10, guild=9)
    await put(store, "later", kind=TIMER, until=21)
    await put(store, "no timer", until=5)
    due = await store.read(NO_SERVER, (), partial(expiry.due_timers, now=20))
    assert due == [(9, "a"), (GUILD, "b")]
