"""Share posts only what anyone in the channel may see."""

import pytest

from bot.cards.card import Card
from bot.engine.play.guides import ShowSheet
from bot.engine.play.sharing import share_button
from bot.features.dice.actions import RollDice


async def share(world, person, look):
    offer = await world.show(Card("A look", controls=[share_button(look)]))
    return await person.tap(offer, "Share")


async def sheet_of(world, name):
    return ShowSheet(character=(await world.character(name)).ref)


@pytest.mark.parametrize("who", ["gm", "ann"])
async def test_a_shared_sheet_has_no_secret_note(world, who):
    await world.ann.does("risus create", name="Vesna", cliches="Fence (4), Cook (3), Diva (3)")
    await world.gm.does("character note", character="Vesna", text="A traitor", secret=True)
    await share(world, getattr(world, who), await sheet_of(world, "Vesna"))
    seen = world.history(world.bob)
    assert "Shared by" in seen[-1]
    assert "Fence" in seen[-1]
    assert not any("traitor" in each for each in seen)


async def test_an_npcs_numbers_wait_for_its_reveal_and_its_note_is_never_shared(world):
    await world.gm.does("risus npc", name="Ogre", cliches="Brute (4)")
    await world.gm.does("character note", character="Ogre", text="Fears mice")
    look = await sheet_of(world, "Ogre")
    assert (await share(world, world.gm, look)).refused_because("secret")
    assert not any("Brute" in each for each in world.history(world.bob))
    await world.gm.does("character reveal", character="Ogre")
    await share(world, world.gm, look)
    seen = world.history(world.bob)
    assert "Shared by" in seen[-1]
    assert not any("Fears mice" in each for each in seen)


async def test_nothing_is_rolled_by_sharing(world):
    assert (await share(world, world.ann, RollDice(dice="d6"))).refused_because("out of date")
