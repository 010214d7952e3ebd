"""Looking after an NPC of whom the players have yet to hear."""

import pytest

from tests.support import channels
from tests.support.table import secret_npc


@pytest.mark.parametrize("in_prep", [True, False])
@pytest.mark.parametrize("putting_aside", ["character retire", "roster remove"])
async def test_it_is_renamed_retired_and_restored_in_private(world, in_prep, putting_aside):
    gm = world.gm
    await secret_npc(gm.at(await channels.prep(gm)) if in_prep else gm)
    await gm.does("character rename", character="Stranger", name="Stranger in Black")
    await gm.does(putting_aside, character="Stranger in Black")
    await gm.does("character restore", character="Stranger in Black")
    assert (await world.character("Stranger in Black")).offstage == in_prep
    await world.ann.does("log")
    assert "Stranger" not in str(world.history(world.ann))


async def test_an_offstage_npc_that_is_retired_can_be_restored(world):
    gm = world.gm
    await secret_npc(gm.at(await channels.prep(gm)))
    await gm.does("character retire", character="Stranger")
    assert not await world.characters()
    await gm.does("character restore", character="Stranger")
    assert (await world.character("Stranger")).offstage


async def test_bringing_one_on_can_be_undone(world):
    gm = world.gm
    await secret_npc(gm.at(await channels.prep(gm)))
    await gm.pick(await gm.does("table show"), "Bring on", "Stranger")
    await gm.does("undo")
    assert (await world.character("Stranger")).offstage


async def test_an_offstage_npc_falls_and_recovers_in_private(world):
    gm = world.gm
    await gm.at(await channels.prep(gm)).does("agent foe", name="Lurker", hd=2)
    await gm.does("agent damage", character="Lurker", amount=100)
    await gm.does("agent heal", character="Lurker", amount=1)
    await world.ann.does("log")
    assert "Lurker" not in str(world.history(world.ann))
    assert (await world.character("Lurker")).offstage
