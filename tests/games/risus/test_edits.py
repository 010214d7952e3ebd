"""Sheets that are edited in the middle of a fight."""

import pytest

from tests.support.risus import rounds_fought


@pytest.mark.parametrize("cliche", ["Faded Opera Diva", "Cook"])
async def test_a_cliche_edited_to_zero_is_a_defeat(table, cliche):
    await table.bob.does("fight start", foe="Porter")
    await table.gm.does("fight attack", target="Vesna")
    assert not (await table.ann.does("character edit", field="Fence dice", value="1")).also
    [fell] = (await table.ann.does("character edit", field=f"{cliche} dice", value="0")).also
    assert "Vesna is defeated" in fell
    assert "called off" in fell
    await table.ann.fails("fight attack", target="Porter", cliche="Fence", because="is defeated")
    await table.ann.does("undo")
    await table.ann.does("fight defend")
    assert await rounds_fought(table) == 1


async def test_a_secret_npc_edited_to_zero_falls_in_public_and_keeps_its_secrets(table):
    live = await table.ann.does("fight start", foe="Porter")
    edit = {"character": "Porter", "field": "Doorman dice", "value": "0"}
    [fell] = (await table.gm.does("character edit", **edit)).also
    assert not fell.private
    assert "Vesna wins" in fell
    assert "Doorman" not in fell
    assert not live.labels


async def test_a_bare_number_for_a_cliche_is_met_with_what_to_type(table):
    await table.ann.fails("character edit", field="Fence", value="2", because="“dice: 2”")
    await table.ann.does("character edit", field="Fence", value="dice: 2")
    assert (await table.sheet("Vesna")).cliche("Fence").dice == 2
