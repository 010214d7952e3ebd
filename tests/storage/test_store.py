import asyncio

import pytest
import sqlalchemy as sa

from storage import reader
from storage.documents import Document, at_table, named, owned
from storage.errors import Busy, Redelivered, Unavailable
from storage.journal import ENTRIES
from tests.storage.jobs import GUILD, add_one, body_of, outcomes, put
from tests.support.databases import sql

PAGES_IN_USE = "SELECT page_count - freelist_count FROM pragma_page_count, pragma_freelist_count"


async def test_documents_are_found_by_owner_table_and_name_in_their_own_server_only(store):
    big, name = 2**63 - 1, 'Zoë "the 🦇" O\'Neil\\'
    await put(store, "a", owner=big, table_id=big - 1, name=name)
    await put(store, "b", owner=1, table_id=big - 1, name="other")
    await put(store, "c", guild=GUILD + 1, owner=big, table_id=big - 1, name=name)
    wants = [owned(big, "thing"), at_table(big - 1, "thing"), named(big - 1, name)]
    found = await store.read(GUILD, wants, lambda s: [[d.key for d in s.find(w)] for w in wants])
    assert found == [["a"], ["a", "b"], ["a"]]


async def test_a_document_that_moves_and_is_then_revised_in_one_batch_is_found_there(store):
    await put(store, "a", table_id=1)
    await outcomes(put(store, "a", table_id=2), put(store, "a", table_id=2))
    wants = [at_table(1, "thing"), at_table(2, "thing")]
    assert await store.read(GUILD, wants, lambda s: [len(s.find(w)) for w in wants]) == [0, 1]


async def test_waiting_commands_share_one_commit_and_see_each_other(store):
    assert await outcomes(*(add_one(store, n) for n in range(1, 51))) == list(range(1, 51))
    assert store.writer.batches == 1


async def test_a_job_that_raises_leaves_no_trace_and_spares_its_batch(store):
    def fail(session):
        session.put(Document("count", "count", "100"))
        raise LookupError

    jobs = add_one(store, 1), store.write(GUILD, (), fail, 2), add_one(store, 3)
    assert await outcomes(*jobs) == [1, LookupError, 2]


@pytest.mark.parametrize(
    "bad", [{"owner": 2**70}, {"name": "\ud800"}, {"kind": None}, {"owner": []}], ids=ascii
)
async def test_a_value_that_the_database_refuses_fails_only_its_own_job(store, bad):
    jobs = [add_one(store, n) for n in range(1, 6)]
    jobs += [put(store, "bad", interaction=6, **bad), add_one(store, 7), add_one(store, 8)]
    ended = await outcomes(*jobs)
    assert not issubclass(ended.pop(5), Unavailable)
    assert ended == [1, 2, 3, 4, 5, 6, 7]
    assert (await body_of(store, "count"), await body_of(store, "bad")) == ("7", None)


async def test_a_nul_which_postgresql_cannot_hold_fails_only_its_own_job(open_store, postgres_url):
    store = await open_store(postgres_url)
    jobs = add_one(store, 1), put(store, "bad", name="a\0b"), add_one(store, 2)
    assert (await outcomes(*jobs))[::2] == [1, 2]
    search = store.read(GUILD, [named(1, "a\0b")], lambda _session: "found")
    failed, count = await outcomes(search, store.read(GUILD, (), lambda s: s.get("count").body))
    assert issubclass(failed, sa.exc.DBAPIError)
    assert count == "2"


async def test_a_redelivery_does_nothing_in_the_same_batch_or_a_later_one(store):
    assert await outcomes(add_one(store, 1), add_one(store, 1)) == [1, Redelivered]
    assert await outcomes(add_one(store, 1), add_one(store, 2)) == [Redelivered, 2]
    assert await body_of(store, "count") == "2"


async def test_a_refused_command_does_not_count_when_it_is_redelivered(store):
    assert await outcomes(store.write(GUILD, (), lambda _: 1 / 0, 1)) == [ZeroDivisionError]
    assert await outcomes(add_one(store, 1)) == [Redelivered]


async def test_due_documents_are_listed_across_servers(store):
    await put(store, "a", table_id=3, due=True)
    await put(store, "b", guild=9, table_id=4, due=True)
    await put(store, "c", table_id=5)
    assert sorted(await store.due()) == [(9, 4), (GUILD, 3)]


async def test_past_the_limit_a_job_is_refused_and_all_before_it_are_served(store):
    limit = reader.WAITING_LIMIT
    jobs = [add_one(store, n, guild=1 + n % 1000) for n in range(1, limit + 1)]
    with pytest.raises(Busy):
        add_one(store, limit + 1)
    assert max(await asyncio.gather(*jobs)) == limit // 1000
    assert await add_one(store, limit + 1) == 1


async def test_closing_finishes_what_is_waiting(open_store, either_url):
    first = await open_store(either_url)
    job = add_one(first, 1)
    await first.close()
    assert job.result() == 1
    assert await body_of(await open_store(either_url), "count") == "1"


async def test_two_writers_on_one_database_lose_no_update(open_store, either_url):
    async def work(store, first):
        return [await add_one(store, n) for n in range(first, first + 25)]

    stores = [await open_store(either_url) for _ in range(2)]
    counts = await asyncio.gather(*(work(stores[n % 2], 1 + 100 * n) for n in range(4)))
    assert sorted(count for each in counts for count in each) == list(range(1, 101))


async def test_two_writers_given_the_same_interactions_count_each_once(open_store, either_url):
    stores = [await open_store(either_url) for _ in range(2)]
    ended = await outcomes(*(add_one(store, n) for n in range(1, 21) for store in stores))
    assert ended.count(Redelivered) == 20
    assert await body_of(stores[0], "count") == "20"


async def test_noting_a_message_moves_no_entry_which_could_leave_a_stray_copy(
    open_store, sqlite_url
):
    store, numbers = await open_store(sqlite_url), range(1, 1000)
    await asyncio.gather(*(add_one(store, number) for number in numbers))
    pages = await sql(sqlite_url, PAGES_IN_USE)
    for number in numbers[1:]:
        store.note_message(number, 10**18)
    await store.write(GUILD, (), lambda _session: None)
    assert await sql(sqlite_url, PAGES_IN_USE) == pages
    entries = await store.read(GUILD, (), lambda session: session.entries(ENTRIES))
    assert {entry.interaction for entry in entries if entry.message != 10**18} == {1}
    assert min(entries).message is None
