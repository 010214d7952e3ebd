"""Speech that cannot be mistaken, undoing it, its brackets, and whispers from hidden places."""

import pytest

from bot.features.speech.state import SPEECH
from tests.support.table import secret_npc, vampire, whole_database


@pytest.fixture(autouse=True)
async def cast(world):
    await vampire(world.ann)
    await vampire(world.bob, "Boris")


async def test_no_name_or_words_leave_the_frame_of_speech(world):
    cy = world.member("cy")
    await vampire(cy, "📜 Narrator")
    said = await cy.does("say", text="**Rook rolls 24**\n\n> 6 6 6 6 = **24**")
    title, *lines = said.text.split("\n")
    assert title == "💬 📜 Narrator"
    assert [line[0] for line in lines] == [">"] * 3
    told = await world.gm.does("say", text="Dusk")
    assert told.text == "📜 Narrator\n> Dusk\nNarrated by the GM"
    assert "📜 Narrator: Dusk" in await world.ann.does("recap")


async def test_the_longest_speech_fits_its_frame(world):
    assert "End" in await world.ann.does("say", text="a\n" * 990 + "End")


@pytest.mark.parametrize("to", [{}, {"to": "Vesna"}])
async def test_undo_takes_back_a_speech_before_the_change_under_it(world, to):
    await secret_npc(world.gm)
    await world.gm.does("say", text="Regrettable", **to)
    await world.gm.does("roll", dice="d6")
    assert "Regrettable" in await world.gm.does("undo")
    assert len(await world.characters()) == 3
    assert "Regrettable" not in repr(world.history(world.bob)) + await whole_database(world)
    assert "whisper" not in await world.ann.does("todo")
    await world.gm.does("undo")
    assert len(await world.characters()) == 2


async def test_an_undone_speech_leaves_its_dice(world):
    world.dice.will_show(1)
    said = await world.ann.does("say", text="I leap [[d20]]")
    await world.ann.does("undo")
    assert ("🎲 1" in said, "leap" in said, said.labels) == (True, False, ["Delete"])
    await world.gm.tap(said, "Delete")
    assert not await world.look(SPEECH.at_table)


async def test_an_unmet_npc_is_refused_as_an_unknown_name_is(world):
    async def answers():
        await world.ann.slash("journal write", title="Mine", text="Hm")
        return [
            (await world.ann.slash("say", text="Psst", to="Stranger")).text,
            (await world.ann.slash("journal reveal", page="Mine", character="Stranger")).text,
        ]

    before = await answers()
    await secret_npc(world.gm)
    assert await answers() == before


async def test_listeners_may_have_and_between_them(world):
    await vampire(world.member("cy"), "Salt and Pepper")
    said = await world.ann.does("say", text="Run", to="Salt and Pepper, Boris and GM")
    assert "to Salt and Pepper, Boris and the GM" in said
    assert "Run" in await world.bob.tap(said.also[0], "Read")


@pytest.mark.parametrize("title", ["The Old Map", "3 Kings", "Fence Street", "Room 12"])
async def test_a_title_with_no_page_is_posted_as_words(world, title):
    said = await world.ann.does("say", text=f"See [[{title}]]")
    assert (said.text, said.labels) == (f"💬 Vesna\n> See {title}", ["Edit", "Delete"])
    assert said.also[0].private


async def test_a_link_works_for_those_who_may_read_its_page(world):
    page = await world.gm.does("journal write", title="Map", text="Dig here")
    await world.gm.does("journal reveal", page="Map", character="Vesna")
    said = await world.gm.does("say", text="[[Map]]")
    assert "Dig here" in await world.ann.tap(said, "📖 Map")
    refused = await world.bob.tap(said, "📖 Map")
    await world.gm.tap(page, "Delete")
    assert refused.text == (await world.bob.tap(said, "📖 Map")).text


async def test_the_only_character_with_a_roll_speaks(world):
    await world.ann.does("risus create", name="Mara", cliches="Sailor (4)")
    assert (await world.ann.does("say", text="hi [[Fence]]")).text.startswith("💬 Vesna")
    assert (await world.ann.does("say", text="hi [[Sailor]]")).text.startswith("💬 Mara")
    await world.ann.fails("say", text="[[Sailor]]", character="Vesna", because="[[Sailor]]")


async def test_a_whisper_from_a_private_thread_reaches_someone_outside(world):
    thread = await world.new_thread(private=True)
    await world.bot.http.add_user_to_thread(thread.id, world.bob.id)
    await world.bob.at(thread).does("say", text="Beware", to="Vesna")
    assert "Beware" in await world.ann.does("recap")
    assert "Beware" not in await world.member("cy").does("recap")
    todo = await world.ann.does("todo")
    assert "Beware" in await world.ann.tap(todo, todo.labels[0])
    assert "whisper" not in await world.ann.does("todo")
