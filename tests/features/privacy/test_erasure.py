"""Erasure takes exactly one member's data, and all of it."""

import json
import sqlite3
from pathlib import Path

import pytest

from bot.engine.core import timers
from bot.features.privacy import erasing
from storage import database, erasure, wiping
from storage.address import file_of
from tests.features.privacy.test_data import exported, forget
from tests.support.databases import sql
from tests.support.encounter import two_agents_in_an_encounter, whose_turn
from tests.support.table import CLICHES, attached, set_blood, vampire, whole_database

FIXTURES = Path(__file__).parents[2] / "fixtures" / "0.1.0"


async def whole_log(person):
    return attached(person.world, await person.tap(await person.does("log"), "Download")).decode()


def on_disk(world):
    file = file_of(world.url)
    return b"".join(path.read_bytes() for path in (file, Path(f"{file}-wal")) if path.exists())


@pytest.mark.parametrize("name", ["Ed", "Van", "Wren", "4"])
async def test_a_name_inside_other_peoples_words_changes_nothing_of_theirs(world, name):
    await vampire(world.ann, name)
    await vampire(world.bob, "Wren Adler")
    await world.gm.does("risus npc", name="Edvan", cliches="Van Driver (4), Red Ed (2)")
    await world.gm.does("character edit", character="Edvan", field="Red Ed dice", value="1")
    world.dice.will_show(4, 4)
    await world.bob.does("roll", dice="2d6 # for Ed, Van and Wren")
    others = "SELECT actor, table_id, public, hidden FROM journal WHERE number > 1 ORDER BY number"
    before = await sql(world.url, others)
    await forget(world.ann)
    assert await sql(world.url, others) == before
    await world.gm.does("undo")
    assert [cliche.dice for cliche in (await world.sheet("Edvan")).cliches] == [4, 2]


async def test_their_counters_and_an_offer_to_them_go_too(world):
    await vampire(world.ann)
    await world.ann.does("counter", name="Xylophones", most=3)
    await world.ann.does("counter", name="Xylophones", value="-1")
    await world.gm.does("character give", character="Vesna", npc=True)
    assert "Xylophones" in await whole_database(world)
    await forget(world.ann)
    left = await whole_database(world)
    assert "Xylophones" not in left
    assert str(world.ann.id) not in left


async def test_a_party_wide_change_stays_without_their_part_and_can_be_undone(world):
    await vampire(world.ann, blood=1)
    await vampire(world.bob, "Orlok", blood=2)
    await world.gm.does("gm refresh", what="blood")
    await forget(world.ann)
    log = await whole_log(world.bob)
    assert "Orlok: Blood 2 →" in log
    assert "Blood 1 →" not in log
    await world.gm.does("undo")
    assert (await world.sheet("Orlok")).blood == 2
    assert [hero.plain_name for hero in await world.characters()] == ["Orlok"]


async def test_a_gms_request_stays_and_the_others_still_answer_it(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    asked = await world.gm.does("gm ask", roll="Fence", reason="Thefloorgivesway")
    await world.ann.tap(asked, asked.labels[0])
    await forget(world.ann)
    assert "Thefloorgivesway" in await whole_log(world.bob)
    assert not (await world.bob.tap(asked, asked.labels[0])).refused
    assert "Vesna" not in await whole_database(world)


async def test_what_an_erased_gm_did_to_others_can_still_be_undone(world):
    for person in (world.gm, world.ann):
        await world.gm.does("gm add", member=person)
    await vampire(world.bob, "Orlok")
    await set_blood(world.gm, 2, character="Orlok")
    await set_blood(world.ann, 1, character="Orlok")
    await forget(world.ann)
    assert "entry was erased" in await world.gm.does("undo")
    await world.gm.does("undo")
    assert (await world.sheet("Orlok")).blood == 3


@pytest.mark.parametrize("answer", ["Decline", "Approve"])
async def test_an_import_that_was_declined_or_undone_is_exported_and_erased(world, answer):
    await world.gm.does("gm add", member=world.gm)
    about = {"format": "derring-character", "version": 1, "game": "fudge", "name": "Newcomer"}
    sheet = json.loads((FIXTURES / "fudge-wren.json").read_bytes())["sheet"] | {"fudge_points": 9}
    file = json.dumps(about | {"note": "Mydiary", "sheet": sheet}).encode()
    await world.gm.tap(await world.ann.does("character import", file=("a.json", file)), answer)
    if answer == "Approve":
        await world.gm.does("undo")
    assert f"by @{world.gm.id}" in await exported(world.ann)
    await forget(world.ann)
    everything = await whole_database(world)
    for trace in ("Newcomer", "Mydiary", str(world.ann.id)):
        assert trace not in everything


async def test_the_export_shows_what_only_undo_still_holds(world):
    await vampire(world.ann)
    await world.ann.does("character note", text="x" * 400 + "Formernote")
    await world.ann.does("character note", text="Another")
    assert "Formernote" in (await exported(world.ann)).partition("kept_for_undo")[2]


@pytest.mark.parametrize("small_enough_to_rewrite", [True, False])
async def test_erased_text_leaves_the_file_and_its_log(world, monkeypatch, small_enough_to_rewrite):
    if not small_enough_to_rewrite:
        monkeypatch.setattr(wiping, "AT_ANY_TIME", 0)
    await vampire(world.bob, "Orlok")
    await vampire(world.ann)
    await world.ann.does("character note", text="Secretdiary")
    assert b"Secretdiary" in on_disk(world)
    await forget(world.ann)
    assert b"Secretdiary" not in on_disk(world)
    assert b"Vesna" not in on_disk(world)


async def test_deleting_overwrites_whatever_the_build_of_sqlite_would_do(world, monkeypatch):
    connect = sqlite3.dbapi2.connect

    def as_most_builds(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA secure_delete=OFF")
        return connection

    monkeypatch.setattr(sqlite3.dbapi2, "connect", as_most_builds)
    assert await sql(world.url, "PRAGMA secure_delete") == [(1,)]


async def test_a_large_file_is_rewritten_once_the_bot_is_quiet(world, monkeypatch):
    monkeypatch.setattr(wiping, "AT_ANY_TIME", 0)
    await vampire(world.ann)
    await forget(world.ann)
    await sql(world.url, "CREATE TABLE filler AS SELECT zeroblob(100000)")
    await sql(world.url, "DROP TABLE filler")
    for seconds_since_a_command, is_rewritten in ((0, False), (301, True)):
        await sql(world.url, "UPDATE receipts SET at = at - :age", age=seconds_since_a_command)
        world.wait(600)
        await world.run_timers()
        assert (await sql(world.url, "PRAGMA freelist_count") == [(0,)]) is is_rewritten


async def test_wiping_waits_out_a_long_reader(world):
    await vampire(world.ann)
    async with database.opened(world.url) as reader:
        await reader.exec_driver_sql("BEGIN")
        await reader.exec_driver_sql("SELECT * FROM documents")
        await forget(world.ann)
        assert b"Vesna" in on_disk(world)
    world.wait(2)
    await world.run_timers()
    assert b"Vesna" not in on_disk(world)
    assert timers.WIPE not in str(
        await sql(world.url, "SELECT key FROM documents WHERE kind <> ''")
    )


@pytest.mark.parametrize("steps_before_the_crash", [0, 3, 12])
async def test_erasing_goes_in_short_steps_and_finishes_after_a_crash(
    world, monkeypatch, steps_before_the_crash
):
    monkeypatch.setattr(erasure, "PAGE", 2)
    await vampire(world.bob, "Orlok")
    await world.ann.does("risus create", name="Vesna", cliches=CLICHES, clan="Brujah")
    for number in range(6):
        await world.ann.does("character rename", name=f"Vesna {number}")
        await set_blood(world.gm, number % 2, character="Vesna")
        await world.ann.does("roll", dice="1d6 # Mylabel")
    world.bot.engine.on_timer_due = lambda: None
    await forget(world.ann)
    assert [hero.plain_name for hero in await world.characters()] == ["Orlok"]
    like = f"{timers.key_of(erasing.TIMER_PREFIX)}%"
    ((key,),) = await sql(world.url, "SELECT key FROM documents WHERE key LIKE :like", like=like)
    for _ in range(steps_before_the_crash):
        await world.bot.engine.fire(world.guild.id, key)
    assert "Vesna" in await whole_database(world)
    await world.restart()
    await world.run_timers()
    everything = await whole_database(world)
    for trace in ("Vesna", "Mylabel", str(world.ann.id)):
        assert trace not in everything


async def test_a_member_can_play_again_after_erasing(world):
    await vampire(world.ann)
    await forget(world.ann)
    await vampire(world.ann, "Newcomer")
    await world.run_timers()
    assert "Newcomer" in await world.bob.does("log")


async def test_erasing_on_your_own_turn_calls_the_next_player(world):
    await two_agents_in_an_encounter(world)
    first = await whose_turn(world)
    leaving, staying = sorted((world.ann, world.bob), key=lambda each: each.id != first.owner)
    await forget(leaving)
    following = await whose_turn(world)
    assert following.owner == staying.id
    called = [card for card in world.history(staying) if card.message.mentions][-1]
    assert [user.id for user in called.message.mentions] == [staying.id]
    assert not (await staying.tap(called, "End turn")).refused
    assert first.plain_name not in await whole_database(world)
