import pytest

from bot.engine.cast import characters
from bot.engine.live import waits
from rules.model import Model
from tests.support.table import quick_start, vampire


@pytest.fixture(autouse=True)
async def ghoul(world):
    await vampire(world.ann)
    made = await vampire(world.ann, "Renfield")
    await world.ann.tap(made.also[-1], "Make it Vesna's companion")


async def awaited(world):
    return [wait.character.plain_name for wait in await world.look(waits.at_table)]


async def seats(world):
    return [hero.table_id for hero in await world.characters()]


async def default(world):
    return (await world.look(lambda c: characters.chosen(c, Model, None), world.ann)).plain_name


async def test_it_is_asked_only_by_name(world):
    await world.gm.does("gm ask", roll="Fence")
    await world.gm.does("gm ask", roll="Cook", character="risus")
    assert await awaited(world) == ["Vesna", "Vesna"]
    await world.gm.does("gm ask", roll="Cook", character="Renfield")
    assert "Renfield" in await awaited(world)


async def test_it_acts_by_default_only_if_chosen(world):
    await world.ann.does("blood spend", character="Renfield")
    assert await default(world) == "Vesna"
    await world.ann.does("character use", character="Renfield")
    assert await default(world) == "Renfield"


async def test_it_follows_from_table_to_table(world):
    other = world.new_channel()
    await world.ann.at(other).does("character use", character="Vesna")
    assert await seats(world) == [other.id] * 2
    await world.ann.at(other).does("character retire", character="Vesna")
    assert await seats(world) == [None]
    await world.ann.does("character restore")
    assert await seats(world) == [world.channel.id] * 2


async def test_parting_them_makes_it_a_full_character(world):
    elsewhere = world.ann.at(world.new_channel())
    await elsewhere.does("character use", character="Renfield")
    assert not (await world.character("Renfield")).profile.companion_of
    await elsewhere.does("undo")
    assert (await world.character("Renfield")).profile.companion_of
    await world.bob.tap(
        await world.ann.does("character give", member=world.bob, character="Vesna"), "Accept"
    )
    assert not (await world.character("Renfield")).profile.companion_of


async def test_it_cannot_lead_and_can_be_released(world):
    menu = await world.ann.tap(await world.ann.does("character list"), "Companions")
    assert "Make one a companion" not in menu.labels
    await world.ann.pick(menu, "Make one a full character again", "Renfield")
    await world.gm.does("gm ask", roll="Fence")
    assert await awaited(world) == ["Vesna", "Renfield"]


async def test_a_sessions_end_refills_it_but_awards_it_nothing(world):
    await world.gm.does("session start")
    for name in ("Vesna", "Renfield"):
        await world.ann.does("risus roll", character=name, cliche="Diva")
    before = await world.sheet("Renfield")
    card = await world.gm.pick(await world.gm.does("session end"), "Tick what to award", "Roll to")
    card = await world.gm.pick(card, "Tick what to refill", "Blood Dice")
    world.dice.will_show(2, 2, 2, 2, 4, 4)
    await world.gm.tap(card, "End the session")
    assert (await world.sheet("Vesna")).cliches != before.cliches
    after = await world.sheet("Renfield")
    assert (after.cliches, after.blood) == (before.cliches, 4)


async def test_it_takes_no_share_of_an_award(world):
    await quick_start(world.bob, "agents")
    made = await quick_start(world.bob, "agents")
    leader, sidekick = (await world.characters())[-2:]
    await world.bob.tap(made.also[-1], f"Make it {leader.plain_name}'s companion")
    await world.gm.does("agent xp", amount=500)
    assert (await world.sheet(leader.plain_name)).xp == leader.sheet.xp + 500
    assert (await world.sheet(sidekick.plain_name)).xp == sidekick.sheet.xp
