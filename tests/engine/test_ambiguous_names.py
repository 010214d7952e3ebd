"""A name that fits several NPCs gives a player no more than one that fits a single NPC."""

from tests.support.table import SECRET_DICE, SECRET_WORD, secret_npc, vampire


async def two_in_sight(world):
    for name in ("Goon 1", "Goon 2"):
        await secret_npc(world.gm, name)
        await world.gm.does("say", character=name, text="Boo.")


async def test_nothing_is_suggested_from_their_sheets(world):
    await two_in_sight(world)
    await vampire(world.ann)
    dice = {"character": "Goon", "field": "dice"}
    assert await world.ann.suggestions("risus roll", "cliche", character="Goon") == []
    assert await world.ann.suggestions("character edit", "value", **dice) == []
    assert await world.gm.suggestions("risus roll", "cliche", character="Goon") == [SECRET_WORD]
    assert await world.gm.suggestions("character edit", "value", **dice) == [str(SECRET_DICE)]


async def test_a_server_manager_is_asked_which(world):
    await two_in_sight(world)
    asked = await world.gm.does("character retire", character="Goon")
    await world.gm.pick(asked, "Choose a character", "Goon 2")
    assert [each.plain_name for each in await world.characters()] == ["Goon 1"]
