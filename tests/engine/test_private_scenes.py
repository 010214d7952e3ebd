"""A scene in a private thread stays there, wherever a command for it is typed."""

import pytest

from tests.support import channels
from tests.support.sparks import spark
from tests.support.table import quick_start, secret_npc, vampire


@pytest.fixture
async def thread(world):
    return await channels.private_thread(world, world.gm, world.ann)


async def seen_by_bob(world):
    await world.bob.does("log")
    return str(world.history(world.bob))


async def encounter_in(world, thread):
    await quick_start(world.ann, "agents")
    [agent] = await world.characters()
    await world.gm.at(thread).does("agent foe", name="Sneak", hd=2)
    world.dice.will_show(6, 1)
    await world.gm.at(thread).does("encounter start")
    return agent


async def test_a_round_of_a_fight(world, thread):
    await vampire(world.ann)
    await secret_npc(world.gm.at(thread))
    await world.ann.at(thread).does("fight start", foe="Stranger")
    assert "Stranger" in await world.ann.does("fight show")
    assert "Stranger" in await world.ann.does("fight attack", target="Stranger")
    assert "Round 1" in str(world.history(world.gm, thread))
    assert "Stranger" not in await seen_by_bob(world)


async def test_the_end_of_a_turn(world, thread):
    await encounter_in(world, thread)
    assert "Sneak" in await world.ann.does("encounter show")
    await world.ann.does("encounter next")
    assert "Sneak is up" in world.history(world.gm, thread)[-1]
    assert "Sneak" not in await seen_by_bob(world)


async def test_the_turn_that_follows_a_removal_from_the_table(world, thread):
    agent = await encounter_in(world, thread)
    await world.gm.does("roster remove", character=agent.plain_name)
    assert "Sneak is up" in str(world.history(world.gm, thread))
    seen = await seen_by_bob(world)
    assert "removed from the table" in seen
    assert "Sneak" not in seen


async def test_the_fall_of_a_foe_who_is_harmed_from_outside(world, thread):
    await spark(world.ann)
    await world.gm.at(thread).does("spark foe", name="Sneak", dice=2, health=2)
    await world.gm.at(thread).does("encounter start")
    assert "Incapacitated" in await world.gm.does("spark damage", character="Sneak", amount=7)
    assert "Sneak" not in await seen_by_bob(world)
