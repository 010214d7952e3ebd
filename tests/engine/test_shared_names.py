"""Two characters with one name are told apart by their owners, never by an id."""

import pytest

from tests.support.table import vampire


@pytest.fixture(autouse=True)
async def two_called_vex(world):
    await vampire(world.ann, "Vex")
    await vampire(world.bob, "Vex")


async def blood(world):
    return [each.sheet.blood for each in await world.characters()]


async def test_the_gm_picks_by_owner(world):
    picker = await world.gm.does("character edit", character="vex", field="blood", value="1")
    assert picker.options("Choose") == ["Vex (ann)", "Vex (bob)"]
    await world.gm.pick(picker, "Choose", "bob")
    assert await blood(world) == [3, 1]


async def test_a_target_is_picked_in_the_same_way(world):
    picker = await world.gm.does("roster remove", character="Vex")
    await world.gm.pick(picker, "Choose", "ann")
    assert [each.table_id for each in await world.characters()] == [None, world.channel.id]


async def test_a_suggestion_names_the_owner_and_means_that_one(world):
    choices = await world.gm.actor.autocomplete(world.channel, "character edit", "character", "v")
    assert [each["name"] for each in choices] == ["Vex (ann)", "Vex (bob)"]
    await world.gm.does("character edit", character=choices[0]["value"], field="blood", value="2")
    assert await blood(world) == [2, 3]
    assert (await world.gm.does("sheet", character=choices[0]["name"])).options("Choose")


async def test_a_name_that_discord_will_not_give_stops_nothing(world):
    world.env.inject_error("GET", "/guilds/*/members/*", status=403)
    assert "Vex (a player)" in await world.gm.suggestions("sheet", "character")


async def test_a_players_own_is_meant_and_retired_ones_can_be_told_apart(world):
    await world.ann.does("character retire", character="Vex")
    await vampire(world.ann, "Vex", blood=1)
    await world.ann.does("character retire", character="Vex")
    picker = await world.ann.does("character restore", character="Vex")
    await world.ann.pick(picker, "Choose", "Vex (ann, 2)")
    assert await blood(world) == [3, 3]
