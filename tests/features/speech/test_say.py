"""Speaking in character, with inline rolls, edits and deletion."""

import io

import pytest
from PIL import Image

from bot.engine.play.games import games
from rules.ladder import Level
from tests.support.table import (
    SECRET_DICE,
    attached,
    quick_start,
    secret_npc,
    vampire,
    whole_database,
)


@pytest.fixture
async def ann(world):
    await vampire(world.ann)
    return world.ann


async def test_how_a_speech_with_rolls_reads(world, ann, snapshot):
    world.dice.will_show(6, 3, 3, 2, 5)
    said = await ann.does("say", text="I ask around [[Fence vs 10]] and pay [[ 2d6 ]] crowns.")
    assert not said.also
    snapshot(said)


async def test_with_no_text_a_form_takes_paragraphs_which_hold_no_heading(ann):
    said = await ann.submit(await ann.does("say"), text="**One** @everyone\n\n\n\n# Two")
    assert said.text == "💬 Vesna\n> One @everyone\n> \n> # Two"


@pytest.mark.parametrize("key", games())
async def test_every_game_rolls_from_the_sheet(world, key):
    await quick_start(world.ann, key)
    [hero] = await world.characters()
    world.dice.will_show(1)
    said = await world.ann.does("say", text=f"Now! [[{games()[key].ask.choices(hero.sheet)[0]}]]")
    assert not world.dice.queued
    assert "Now! 🎲" in said


async def test_an_inline_roll_is_a_real_one(world):
    await world.ann.does("fudge create", name="Wren", role="Fast")
    request = await world.gm.does("gm ask", roll="Defend")
    world.dice.will_show(2, 2, 2, 2)
    await world.ann.does("say", text="I duck. [[Quick Defend]]")
    assert (await world.sheet("Wren")).last_roll.result is Level.GREAT
    assert "Wren rolls Great" in request


async def test_only_the_gm_speaks_for_an_npc_whose_numbers_stay_secret(world, ann):
    await secret_npc(world.gm)
    said = await world.gm.does("say", character="Stranger", text="Hm. [[Zymurgist]]")
    assert not said.private
    await world.gm.submit(await world.gm.tap(said, "Edit"), text="Well. [[Zymurgist]]")
    assert f"{SECRET_DICE} dice" not in said.text + (await ann.does("log")).text
    await ann.fails("say", character="Stranger", text="I yield", because="Only the GM")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("I try [[2d6", "“[[2d6” is never closed"),
        ("[[d6 and [[d8]]", "“[[d6 and” is never closed"),
        ("[[ ]]", "cannot be blank"),
        ("[[Fence]] then [[Fense]]", "[[Fense]]: There is no"),
        ("[[d6]]" * 6, "5 rolls at most"),
        ("[[20x d6]]", "over 6 results"),
        ("\u200b", "nothing to say"),
        ("\u3164\u2800", "nothing to say"),
    ],
    ids=lambda each: each[:12],
)
async def test_bad_input_is_refused_and_posts_nothing(world, ann, text, reason):
    before = len(world.history())
    await ann.fails("say", text=text, because=reason)
    assert len(world.history()) == before


async def test_a_roll_may_end_in_a_tag(world, ann):
    world.dice.will_show(4)
    assert "Burn 🎲 fire: 4!" in await ann.does("say", text="Burn [[1d6[fire]]]!")


async def test_the_speaker_alone_edits_the_words_in_the_message_and_the_log(world, ann):
    world.dice.will_show(4)
    said = await ann.does("say", text="Helo [[d6]]")
    for other in (world.bob, world.gm):
        assert (await other.tap(said, "Edit")).refused_because("whoever posted")
    await world.restart()
    assert (await ann.submit(await ann.tap(said, "Edit"), text="Hello [[d6]]")).private
    assert "Hello [[d6]]" in said
    assert "Helo 🎲 4" in said
    assert "Edited" in said
    log = await world.bob.does("log")
    assert log.text.count("Hello") == 1


async def test_an_edit_leaves_nothing_of_words_that_had_no_dice(world, ann):
    said = await ann.does("say", text="Helo")
    await ann.submit(await ann.tap(said, "Edit"), text="Hello")
    assert "Helo" not in said.text + await whole_database(world)


@pytest.mark.parametrize("text", ["Attack for [[d20]]", "Dodge [[d20]] attack [[d20]]", "Hm"])
async def test_no_edit_changes_what_a_die_was_rolled_for(world, ann, text):
    world.dice.will_show(19, 2)
    said = await ann.does("say", text="Attack [[d20]] for [[d20]]")
    for words in ("Something else", text):
        await ann.submit(await ann.tap(said, "Edit"), text=words)
        world.wait(10)
    assert "Attack 🎲 19 for 🎲 2" in said
    assert said.text.count("🎲") == 2
    await ann.tap(said, "Delete")
    assert "Attack" not in said


@pytest.mark.parametrize("text", ["No roll", "[[d6+9]]", "[[d6]] [[d6]]", "[[d6"])
async def test_an_edit_never_touches_the_dice(world, ann, text):
    world.dice.will_show(1, 6)
    said = await ann.does("say", text="I leap [[d6]]")
    edited = await ann.submit(await ann.tap(said, "Edit"), text=text)
    assert "The dice stay as they fell" in edited
    assert (said.text.count("🎲"), said.text.count("🎲 1")) == (1, 1)
    assert list(world.dice.queued) == [6]


@pytest.mark.parametrize("deleter", ["ann", "gm"])
async def test_the_speaker_or_the_gm_deletes_it_everywhere(world, ann, deleter):
    said = await ann.does("say", text="Regrettable")
    assert (await world.bob.tap(said, "Delete")).refused_because("or the GM")
    gone = await getattr(world, deleter).tap(said, "Delete")
    assert gone.private
    assert "Regrettable" in gone
    assert not [card for card in world.history() if "Regrettable" in card]
    assert "Regrettable" not in await whole_database(world)


async def test_a_player_cannot_delete_a_bad_roll(world, ann):
    world.dice.will_show(1)
    said = await ann.does("say", text="I leap [[d20]]")
    await ann.tap(said, "Delete")
    for shown in (said, await world.bob.does("log")):
        assert "🎲 1" in shown
        assert "leap" not in shown
    world.wait(10)
    assert (await ann.tap(said, "Delete")).refused_because("Only the GM")
    await world.gm.tap(said, "Delete")
    assert not [card for card in world.history() if "🎲 1" in card and not card.private]


async def test_speech_is_in_the_recap_the_export_and_erasure(world, ann):
    await world.bob.does("roll", dice="d6")
    await ann.does("say", text="Remember me")
    assert "Vesna: Remember me" in await world.bob.does("recap")
    assert b"Remember me" in attached(world, await ann.does("data export"))
    asked = await ann.does("data forget")
    await ann.tap(asked, asked.labels[0])
    await world.run_timers()
    assert "Remember me" not in await whole_database(world)


async def test_a_portrait_shows_and_is_still_there_after_an_edit(world, ann):
    picture = io.BytesIO()
    Image.new("RGB", (64, 64), "red").save(picture, "PNG")
    await ann.does("character portrait", image=("me.png", picture.getvalue()))
    said = await ann.does("say", text="Look at me")
    await ann.submit(await ann.tap(said, "Edit"), text="Look again")
    assert "Look again" in said
    assert Image.open(io.BytesIO(attached(world, said))).size == (64, 64)
