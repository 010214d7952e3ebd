import itertools

import orjson
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from storage import batch, changes, journal, rebasing, undo
from storage.documents import Document
from storage.journal import Entry
from tests.storage.jobs import GUILD, add_one, body_of, outcomes
from tests.support.databases import sql

JSON = st.recursive(
    st.none() | st.integers(2, 4) | st.sampled_from("xy"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab0"), inner),
    max_leaves=8,
)
_interactions = itertools.count(1000)


def save(store, *, undoable=True, **bodies):
    interaction = next(_interactions)

    def work(session):
        for key, body in bodies.items():
            session.put(Document(key, "thing", orjson.dumps(body).decode()), undoable=undoable)
        session.entry = Entry(GUILD, interaction, 0, 5, 1, 1, "saved")

    return store.write(GUILD, (), work, interaction)


def undo_latest(store, back=0, keys=None):
    def work(session):
        latest = session.changes(changes.LATEST_AT_TABLE, table_id=1, most=5)
        undo.undo(session, latest[back], keys)
        return latest[back].entry

    return store.write(GUILD, (), work)


def undo_beneath(store, back):
    def work(session):
        change = session.changes(changes.LATEST_AT_TABLE, table_id=1, most=5)[back]
        rebased = rebasing.without(session, change, undo.changed_since(session, change))
        undo.undo_beneath(session, change, rebased)

    return store.write(GUILD, (), work)


@given(JSON, JSON)
@example({"a": {"a": 2, "b": 3}}, {"a": {"b": 3, "a": 2}})
def test_a_copy_leads_back_to_the_very_same_body(before, after):
    old, new = (Document("key", "thing", orjson.dumps(body).decode()) for body in (before, after))
    (stored,) = changes.unpack(changes.pack([changes.Copy.of(old, new)]))
    assert stored.document(new) == old


async def test_changes_are_undone_newest_first_and_marked_in_the_journal(store):
    await outcomes(add_one(store, 1), add_one(store, 2))
    assert await undo_latest(store) == Entry(GUILD, 2, 0, 5, 1, 1, "now 2")
    assert await body_of(store, "count") == "1"
    found = await store.read(GUILD, (), lambda s: s.entries(journal.ENTRIES))
    assert {entry.interaction: entry.undone for entry in found} == {1: False, 2: True}
    assert (await undo_latest(store)).interaction == 1
    assert await body_of(store, "count") is None


async def test_a_change_waits_for_a_later_one_but_can_be_undone_in_part(store):
    await save(store, a=1, b=1)
    await save(store, a=2, b=2)
    await save(store, b=3)
    with pytest.raises(ValueError, match="later change"):
        await undo_latest(store, back=1)
    await undo_latest(store, back=1, keys=["a"])
    assert (await body_of(store, "a"), await body_of(store, "b")) == ("1", "3")
    await undo_latest(store)
    await undo_latest(store)
    assert (await body_of(store, "a"), await body_of(store, "b")) == ("1", "1")


@pytest.mark.parametrize("later", [{"hp": 2, "xp": 1}, {"xp": 0}, {"hp": [1], "xp": 0}])
async def test_a_change_cannot_be_undone_from_beneath_one_to_the_same_part(store, later):
    for body in ({"hp": 5, "xp": 0}, {"hp": 1, "xp": 0}, later):
        await save(store, a=body)
    with pytest.raises(rebasing.Overlap):
        await undo_beneath(store, back=1)


async def test_changes_that_stood_on_an_undone_one_can_still_be_undone(store):
    await save(store, a={"hp": 5, "xp": 0}, b={"hp": 5, "xp": 0}, c=1)
    await save(store, a={"hp": 1, "xp": 0}, b={"hp": 1, "xp": 0}, c=2)
    await save(store, a={"hp": 1, "xp": 1}, b={"hp": 1, "xp": 1})
    await save(store, a={"hp": 1, "xp": 2})
    await undo_beneath(store, back=2)
    for a, b in ((2, 1), (1, 1), (0, 0)):
        bodies = [orjson.loads(await body_of(store, key)) for key in "abc"]
        assert bodies == [{"hp": 5, "xp": a}, {"hp": 5, "xp": b}, 1]
        await undo_latest(store)
    assert await body_of(store, "a") is None


async def test_a_small_change_to_a_large_document_stores_little(store, either_url):
    items = [{"text": f"{n}" * 500} for n in range(30)]
    await save(store, a={"name": "Old", "items": items})
    await save(store, a={"name": "New", "items": [*items[:9], *items[10:]]})
    assert (await sql(either_url, "SELECT max(length(copies)) FROM changes"))[0][0] < 700
    await undo_latest(store)
    assert orjson.loads(await body_of(store, "a")) == {"name": "Old", "items": items}


async def test_a_lasting_write_in_between_does_not_break_the_deltas(store):
    for rows in ([[1]], [[1], [2]], [[1], [3]]):
        await save(store, a={"rows": rows})
    await save(store, a={"other": "shape"}, undoable=False)
    await undo_latest(store)
    assert await body_of(store, "a") == '{"rows":[[1],[2]]}'
    await undo_latest(store)
    assert await body_of(store, "a") == '{"rows":[[1]]}'


async def test_only_a_tables_latest_changes_are_kept_and_the_log_stays(store, monkeypatch):
    monkeypatch.setattr(batch, "PRUNING_CHANCE", 1)
    await outcomes(*(add_one(store, n) for n in range(1, 601)))
    await add_one(store, 601, guild=9)
    counts = "SELECT (SELECT count(*) FROM changes), (SELECT count(*) FROM journal)"
    assert await sql(store.url, counts) == [(500 + 1, 601)]
    await outcomes(*(undo_latest(store) for _ in range(500)))
    assert await body_of(store, "count") == "100"
