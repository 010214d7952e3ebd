"""A command's cost must not grow with the database, so its statements must use the indexes."""

import re

import pytest
from sqlalchemy.util import greenlet_spawn

from storage import changes, journal
from storage.connection import Connection
from storage.database import engine_for_commands
from storage.statements import Statements
from tests.storage.jobs import add_one, outcomes, put
from tests.support.databases import sql

VALUES = dict.fromkeys(["guild", "table_id", "actor", "channel", "most", "start", "end"], 1)


@pytest.fixture
def engine(either_url):
    return engine_for_commands(either_url)


@pytest.fixture
async def plan_of(store, either_url, engine):
    await outcomes(
        *(put(store, f"k{n}", guild=n % 50, owner=n, table_id=n, name=f"n{n}") for n in range(500))
    )
    await outcomes(*(add_one(store, n, guild=n % 50) for n in range(1, 500)))
    is_sqlite = engine.dialect.name == "sqlite"
    if not is_sqlite:
        await sql(either_url, "ANALYZE")  # as autovacuum would

    def explain(query, values=()):
        if not isinstance(query, str):
            bound = query.params(**VALUES, subject="count")
            query = bound.compile(dialect=engine.dialect, compile_kwargs={"literal_binds": True})
        connection = Connection(engine)
        how = "EXPLAIN QUERY PLAN" if is_sqlite else "EXPLAIN"
        rows = connection.run((f"{how} {query}", [values]))
        connection.close()
        return "\n".join(row[-1] for row in rows)

    return lambda *arguments: greenlet_spawn(explain, *arguments)


async def test_each_way_of_loading_documents_seeks_in_an_index(engine, plan_of):
    plan = await plan_of(Statements(engine.dialect).load, ['[[1, 1, "k1"]]'] * 4)
    seeks = re.findall(r"SEARCH documents .*guild=\? AND|Index Cond: \(\(guild", plan)
    assert len(seeks) == 4, plan


async def test_undo_does_not_walk_over_plain_rolls(plan_of):
    for query in (changes.LATEST_AT_TABLE, changes.LATEST_BY_ACTOR):
        assert re.search("changes_(at_table|of_actor)", await plan_of(query))


async def test_a_characters_log_is_found_by_its_links(plan_of):
    plan = await plan_of(journal.history(older=False, about=True, by=False, as_gm=True))
    assert re.search(r"SEARCH links .*subject=\?|links_pkey", plan), plan


async def test_a_reveal_reads_only_the_members_entries_since_its_roll(plan_of):
    plan = await plan_of(journal.HIDDEN_ROLLS_BETWEEN)
    assert re.search(r"actor=\? AND number>\?|Index Cond: .*number >", plan)
