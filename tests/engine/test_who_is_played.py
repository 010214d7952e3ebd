"""Which of a member's characters a command means when it names none."""

import pytest

from bot.engine.cast import characters
from bot.engine.cast.played import PLAYED
from rules.model import Model
from rules.risus.sheet import Sheet
from tests.support.agents import agent, encounter


@pytest.fixture
async def made(world):
    await agent(world.ann, "Wren", "Trained", "Technology")
    return await world.ann.does("risus create", name="Mara", cliches="Cook (4)")


async def playing(world, sheet=Model, fits=None):
    hero = await world.look(lambda c: characters.chosen(c, sheet, None, fits), world.ann)
    return hero.plain_name


async def record(world):
    return await world.look(lambda c: c.session.get(f"{PLAYED.kind}:{c.user}"), world.ann)


async def test_a_second_character_says_so_and_offers_the_way_back(world, made):
    [notice] = made.also
    assert notice.private
    assert "You now play Mara" in notice
    assert await playing(world) == "Mara"
    await world.ann.tap(notice, "Switch back to Wren")
    assert await playing(world) == "Wren"
    await world.ann.does("undo")
    assert await playing(world) == "Mara"


async def test_the_one_played_last_is_meant_whether_typed_or_tapped(world, made):
    rolled = await world.ann.does("agent save")
    assert "Wren" in await world.ann.does("item add", name="Potion")
    listed = await world.ann.does("character list")
    assert listed.text.count("Active here") == 1
    assert "Agents of OS\nActive here" in listed
    await world.ann.does("risus roll", cliche="Cook")
    assert await playing(world) == "Mara"
    await world.ann.tap(rolled, "Again")
    assert await playing(world) == "Wren"
    await world.gm.does("risus roll", cliche="Cook", character="Mara")
    await world.ann.does("item add", name="Ladle", character="Mara")
    assert await playing(world) == "Wren"


async def test_playing_on_writes_nothing_and_undo_is_undisturbed(world, made):
    await world.ann.does("agent damage", amount=1)
    before = await record(world)
    await world.ann.does("agent damage", amount=1)
    assert await record(world) == before
    await world.ann.does("undo")
    await world.ann.does("undo")
    assert (await world.sheet("Wren")).hp == 6
    assert await playing(world) == "Wren"


async def test_a_member_with_one_character_has_no_record(world):
    made = await world.ann.does("risus create", name="Mara", cliches="Cook (4)")
    await world.ann.does("risus roll", cliche="Cook")
    assert not made.also
    assert await record(world) is None


async def test_the_one_in_the_scene_comes_first(world, made):
    await encounter(world.gm)
    await world.ann.does("risus roll", cliche="Cook")
    assert await playing(world) == "Wren"
    third = await world.ann.does("risus create", name="Sam", cliches="Spy (4)")
    assert "You still play Wren" in third.also[0]


async def test_the_only_one_that_fits_is_meant(world, made):
    await world.ann.does("risus create", name="Sam", cliches="Spy (4)")
    assert await playing(world, Sheet, lambda sheet: "Cook" in sheet.cliche_names) == "Mara"
    assert await playing(world, Sheet, lambda sheet: False) == "Sam"


async def test_with_nothing_to_tell_them_apart_the_player_picks(world):
    for name in ("Mara", "Sam"):
        await world.bob.does("risus create", name=name, cliches="Cook (4)")
        await world.ann.tap(await world.bob.does("character give", member=world.ann), "Accept")
    await world.ann.pick(await world.ann.does("say", text="Hello"), "Choose", "Sam")
    assert await playing(world) == "Sam"
