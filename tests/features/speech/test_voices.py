"""Narration, walk-on voices and whispers."""

import pytest

from tests.support.table import attached, secret_npc, vampire, whole_database


@pytest.fixture
async def cast(world):
    await vampire(world.ann)
    await vampire(world.bob, "Boris")


async def test_the_gm_narrates_unless_they_play_a_character(world):
    assert (await world.gm.does("say", text="Dusk")).text.startswith("📜 Narrator\n> Dusk")
    await vampire(world.gm, "Gregor")
    assert (await world.gm.does("say", text="Hm")).text == "💬 Gregor\n> Hm"
    said = await world.gm.submit(await world.gm.does("say", **{"as": "narrator"}), text="Dawn")
    await world.gm.submit(await world.gm.tap(said, "Edit"), text="Noon")
    assert said.text.startswith("📜 Narrator\n> Noon")


async def test_a_walk_on_voice_is_the_gms_and_is_suggested_again(world, cast):
    assert (
        await world.gm.does("say", text="Ale?", **{"as": "Barmaid"})
    ).text == "💬 Barmaid\n> Ale?"
    assert await world.gm.suggestions("say", "as") == ["Narrator", "Barmaid"]
    assert await world.ann.suggestions("say", "as") == []
    await world.ann.fails("say", text="Free ale", because="GM", **{"as": "Barmaid"})


async def test_a_false_name_tells_players_nothing_of_the_npc(world, cast):
    await secret_npc(world.gm)
    disguise = {"as": "Beggar", "character": "Stranger"}
    assert (await world.gm.does("say", text="Alms", **disguise)).text == "💬 Beggar\n> Alms"
    await world.gm.fails("say", text="[[Zymurgist]]", because="from a sheet", **disguise)
    assert "Alms" not in (await world.ann.slash("log", character="Stranger"))
    for way_out in ("recap", "log", "journal show"):
        assert "Stranger" not in await world.ann.does(way_out)


async def test_a_whisper_is_for_its_listeners_and_the_gm(world, cast):
    said = await world.gm.does("say", text="Boris is the mole", to="Vesna")
    [sign] = said.also
    assert said.private
    assert not sign.private
    assert "mole" not in sign
    assert (await world.bob.tap(sign, "Read")).refused_because("not for you")
    for way_out in ("recap", "log", "todo"):
        assert "mole" not in await world.bob.does(way_out)
    assert b"mole" not in attached(world, await world.bob.does("data export"))
    assert "mole" in await world.ann.does("recap")
    assert "whisper" not in await world.ann.does("roster show")
    todo = await world.ann.does("todo")
    assert "mole" in await world.ann.tap(todo, todo.labels[0])
    assert "whisper" not in await world.ann.does("todo")
    assert "mole" in await world.gm.tap(sign, "Read")


async def test_a_whisper_to_several_is_edited_and_deleted_everywhere(world, cast):
    said = await world.ann.does("say", text="Run", to="Boris, GM")
    await world.ann.submit(await world.ann.tap(said, "Edit"), text="Hide")
    assert "Hide" in await world.bob.tap(said.also[0], "Read")
    await world.ann.tap(said, "Delete")
    assert "deleted" in await world.bob.tap(said.also[0], "Read")
    assert "whisper" not in await world.gm.does("todo")
    assert "Hide" not in await whole_database(world)


async def test_an_npc_that_whispers_is_not_named_to_the_table(world, cast):
    await secret_npc(world.gm)
    [sign] = (await world.gm.does("say", character="Stranger", text="Psst", to="Vesna")).also
    assert not sign.private
    assert "Stranger" not in sign.text + (await world.bob.does("recap")).text


async def test_an_inline_roll_keeps_its_label(world, cast):
    world.dice.will_show(17)
    assert "🎲 sneak: 17" in await world.ann.does("say", text="[[d20 # sneak]]")


async def test_a_secret_npcs_roll_leaves_no_empty_small_print(world):
    await secret_npc(world.gm)
    said = await world.gm.does("say", character="Stranger", text="Hm [[Zymurgist vs 10]]")
    assert "-#" not in said.text
    assert '"\\u0004"' not in await whole_database(world)


async def test_a_mention_added_by_an_edit_is_erased_with_that_member(world, cast):
    bob = world.bob.actor.id
    said = await world.ann.does("say", text="Hello")
    await world.ann.submit(await world.ann.tap(said, "Edit"), text=f"Hello <@{bob}>")
    asked = await world.bob.does("data forget")
    await world.bob.tap(asked, asked.labels[0])
    await world.run_timers()
    assert str(bob) not in await whole_database(world)


async def test_an_unread_whisper_is_never_chased(world, cast):
    await world.gm.does("roster pin")
    await world.gm.does("table reminders", after="1h")
    await world.gm.does("say", text="Run", to="Vesna")
    posted = len(world.history())
    world.wait(86_400)
    await world.run_timers()
    assert len(world.history()) == posted
    assert "whisper" not in world.pins()[0]
    assert "whisper" not in await world.gm.does("todo")
    assert "Read a whisper" in await world.ann.does("todo")
