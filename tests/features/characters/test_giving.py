import pytest

from tests.support import channels
from tests.support.table import secret_npc


@pytest.mark.parametrize("to", ["gm", "ann"])
@pytest.mark.parametrize("in_prep", [False, True])
async def test_an_offstage_npc_that_is_given_has_its_new_owner(world, to, in_prep):
    gm, receiver = world.gm, getattr(world, to)
    prep = await channels.prep(gm)
    await secret_npc(gm.at(prep))
    giver = gm.at(prep) if in_prep else gm
    await giver.does("character give", member=receiver, character="Stranger")
    given = await world.character("Stranger")
    assert (given.owner, given.profile.offstage) == (receiver.id, False)
