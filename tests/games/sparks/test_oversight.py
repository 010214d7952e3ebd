"""What a player cannot slip past the GM, or be chased for while away."""

import pytest

from bot.engine.live import waits


@pytest.fixture
async def table(world):
    await world.gm.does("gm add", member=world.gm)
    await world.ann.does("spark create", name="Otto", quick=True)
    await world.bob.does("spark create", name="Ida", quick=True)
    await world.gm.does("spark foe", name="Brute", dice=8, health=9)
    return world


async def awaited(world):
    return await world.look(lambda c: [list(waits.awaited(c, each)) for each in waits.at_table(c)])


@pytest.mark.parametrize("pools", [{"pool": "Wits", "against_pool": "1"}, {"pool": "1"}])
async def test_dice_that_a_player_types_for_an_npc_wait_for_the_gm(table, pools):
    asked = await table.ann.does("spark roll", against="Brute", **pools)
    assert "Brute's 1" in asked
    assert await awaited(table) == [[table.gm.id]]
    assert not (await table.gm.tap(asked, "Approve")).refused
    assert not await awaited(table)


async def test_the_gm_stands_in_for_an_away_member_who_was_asked(table):
    await table.ann.does("spark roll", pool="Wits", against="Ida")
    assert await awaited(table) == [[table.bob.id]]
    await table.bob.tap(await table.bob.does("todo"), "Away")
    assert await awaited(table) == [[table.gm.id]]
    assert "Holding things up" not in await table.gm.does("todo")


async def test_a_second_attack_out_of_turn_is_marked_until_the_round_ends(table):
    await table.gm.does("encounter start")
    up = await table.look(lambda context: waits.at_table(context)[0].character.owner)
    early = table.bob if up == table.ann.id else table.ann
    assert "⚠" not in await early.does("spark attack", target="Brute")
    assert "Attack 2 in this round" in await early.does("spark attack", target="Brute")
    for _ in range(3):
        await table.gm.does("encounter next")
    assert "⚠" not in await early.does("spark attack", target="Brute")
