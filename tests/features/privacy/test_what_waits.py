"""Erasure and export of what a table holds for a member: challenges, attacks, speech, reminders."""

import orjson
import pytest

from bot.features.characters.actions import SetPortrait
from bot.games.agents.state import ENCOUNTER
from bot.games.sparks.state import ATTACK
from storage import changes, erasure
from tests.features.privacy.test_data import forget
from tests.support.databases import sql
from tests.support.table import (
    SECRET_WORD,
    attached,
    directly,
    quick_start,
    vampire,
    whole_database,
)

CLICHES = f"{SECRET_WORD} (4), Fence (3), Cook (3)"


async def leaves_no_trace(person):
    assert SECRET_WORD in attached(person.world, await person.does("data export")).decode()
    await forget(person)
    everything = await whole_database(person.world)
    assert [row for row in everything.splitlines() if SECRET_WORD in row] == []


async def test_an_open_challenge(world):
    await world.ann.does("risus create", name="Vesna", cliches=CLICHES)
    await vampire(world.bob, "Orlok")
    await world.ann.does("risus contest", opponent="Orlok", cliche=SECRET_WORD)
    await leaves_no_trace(world.ann)
    assert "Nothing is waiting" in await world.bob.does("todo")


async def test_an_attack_that_waits_or_that_an_undo_could_bring_back(world):
    await world.ann.does("risus create", name="Vesna", cliches=CLICHES)
    await vampire(world.bob, "Orlok")
    asked = await world.ann.does("fight attack", target="Orlok", cliche=SECRET_WORD)
    await world.bob.tap(asked, "Accept")
    await world.bob.does("fight defend", cliche="Fence")
    await leaves_no_trace(world.ann)


async def test_a_sparks_attack_that_waits(world):
    await world.ann.does("spark create", name="Agatha", quick=True)
    await world.bob.does("spark create", name="Gil", quick=True)
    await world.gm.does("item add", name=f"{SECRET_WORD} gun", damage="4", character="Agatha")
    await world.ann.does("spark attack", target="Gil", using=f"{SECRET_WORD} gun")
    assert await world.look(ATTACK.at_table)
    await leaves_no_trace(world.ann)


async def test_what_the_gm_said_and_rolled_for_their_character(world):
    await world.ann.does("risus create", name="Vesna", cliches=CLICHES)
    await world.gm.does("say", character="Vesna", text=f"Watch me. [[{SECRET_WORD}]]")
    await leaves_no_trace(world.ann)


async def test_a_reminder_of_a_character_that_waits_to_be_imported(world):
    await world.gm.does("table reminders", after="1h")
    await vampire(world.ann)
    await world.gm.does("item add", name="Foil", bonus=1, character="Vesna")
    file = attached(world, await world.ann.does("character export"))
    await world.ann.does("character import", file=("vesna.json", file), name=SECRET_WORD)
    world.wait(3601)
    await world.run_timers()
    assert f"Answer: {SECRET_WORD}" in world.history()[-1]
    await leaves_no_trace(world.ann)


async def test_a_form_of_the_gms_that_was_refused(world):
    await world.ann.does("risus create", name="Vesna", cliches=CLICHES)
    menu = await world.gm.does("character edit", character="Vesna", field=f"cliches {SECRET_WORD}")
    form = await world.gm.tap(menu, "Type several")
    assert (await world.gm.submit(form, value=f"name: {SECRET_WORD}\ndice: x")).refused
    await leaves_no_trace(world.ann)


async def test_an_undo_never_gives_an_erased_character_the_turn(world):
    for person in (world.ann, world.bob):
        await quick_start(person, "agents")
    await world.gm.does("encounter start")
    while str(world.ann.id) not in await world.gm.does("encounter next"):
        pass
    await world.gm.does("encounter next")
    await forget(world.ann)
    await world.gm.does("undo")
    [hero] = await world.characters()
    state = await world.scene(ENCOUNTER)
    assert (state.up, list(state.refs)) == (hero.ref, [hero.ref])


async def test_a_name_that_the_first_release_kept_on_an_allys_sheet(world):
    await world.ann.does("fudge create", name=SECRET_WORD, role="Fast")
    await world.bob.does("fudge create", name="Hollis", role="Fast")
    hollis = await world.character("Hollis")
    sheet = hollis.sheet.model_dump(mode="json") | {"aided_by": SECRET_WORD}
    body = orjson.dumps({"name": "Hollis", "game": "fudge", "busy": "", "sheet": sheet}).decode()
    store = "UPDATE documents SET body = :body WHERE key = :key"
    await sql(world.url, store, body=body, key=hollis.key)
    aided = await world.sheet("Hollis")
    await world.bob.does("character note", text="Tall")
    await leaves_no_trace(world.ann)
    await world.bob.does("undo")
    assert await world.sheet("Hollis") == aided
    await sql(world.url, store, body=body, key=hollis.key)
    await world.ann.does("fudge create", name=SECRET_WORD, role="Fast")
    await leaves_no_trace(world.ann)


async def test_many_large_changes_are_read_a_few_at_a_time(world, monkeypatch):
    await vampire(world.ann)
    for letter in "ABCDEFGH":
        await directly(world.ann, SetPortrait(character=None, webp=letter * 130_000))
    monkeypatch.setattr(changes, "MOST_READ", 200_000)
    exported = orjson.loads(attached(world, await world.ann.does("data export")))
    kept = [str(each) for each in exported["kept_for_undo"] if each["key"].startswith("portrait")]
    assert ["FFFF" in kept[0], "GGGG" in kept[1], len(kept)] == [True, True, 2]
    page = await world.look(lambda c: erasure.changes_between(c.session, 0, 100, size=200_000))
    assert len(page) == 4  # the character, its first portrait, and two that were replaced
    await forget(world.ann)
    assert await sql(world.url, "SELECT entry FROM changes") == []


@pytest.mark.parametrize("game", ["agents", "sparks"])
async def test_a_condition_under_their_name_on_an_encounters_card(world, game):
    await quick_start(world.ann, game)
    await quick_start(world.bob, game)
    await world.ann.does("condition", name=SECRET_WORD)
    await world.gm.does("encounter start")
    await leaves_no_trace(world.ann)


async def test_their_cliches_on_a_fights_card(world):
    await world.ann.does("risus create", name="Vesna", cliches=CLICHES)
    await vampire(world.bob, "Orlok")
    await world.gm.does("risus npc", name="Stranger", cliches="Thug (6)")
    await world.ann.does("fight attack", target="Stranger", cliche=SECRET_WORD)
    await world.bob.does("fight join")
    await world.bob.does("fight show")
    await world.gm.does("fight end")
    await leaves_no_trace(world.ann)


async def test_their_weapon_and_condition_on_a_card_that_another_player_rolled(world):
    await world.ann.does("spark create", name="Agatha", quick=True)
    await world.bob.does("spark create", name="Gil", quick=True)
    await world.gm.does("item add", name=f"{SECRET_WORD} gun", damage="4", character="Agatha")
    await world.ann.does("condition", name=SECRET_WORD, modifier="1")
    attack = await world.ann.does("spark attack", target="Gil", using=f"{SECRET_WORD} gun")
    await world.bob.tap(attack, "Dodge")
    await leaves_no_trace(world.ann)
    assert "(erased) attacks Gil" in await world.bob.does("log")


async def test_their_armour_on_the_card_of_a_foes_attack(world):
    await world.ann.does("agent create", name="Rook", origin="Trained", ability="Combat")
    await world.gm.does("item add", name=SECRET_WORD, armour=2, character="Rook")
    await world.gm.does("agent foe", name="Drone", hd=1)
    assert SECRET_WORD in await world.gm.does("agent attack", target="Rook", character="Drone")
    await leaves_no_trace(world.ann)


async def test_what_the_gm_undid_for_them_and_what_they_told_the_gm(world):
    await vampire(world.ann)
    await world.gm.does("item add", name=SECRET_WORD, character="Vesna")
    await world.gm.does("undo")
    await leaves_no_trace(world.ann)
    await vampire(world.ann)
    await world.ann.does("character note", text=SECRET_WORD, secret=True)
    await leaves_no_trace(world.ann)


async def test_an_undo_brings_back_no_attack_of_theirs(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    await world.bob.tap(
        await world.ann.does("fight attack", target="Orlok", cliche="Fence"), "Accept"
    )
    await world.gm.does("fight end")
    await forget(world.ann)
    assert not [card for card in (await world.gm.does("undo")).also if "Cook (1)" in card.labels]
    await world.gm.fails("fight end", because="No fight is on")
