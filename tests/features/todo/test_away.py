import pytest

from bot.engine.cast import away
from bot.engine.live import waits
from tests.support.channels import pinged
from tests.support.table import vampire


@pytest.fixture(autouse=True)
async def party(world):
    await world.gm.does("gm add", member=world.gm)
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")


async def absent(world):
    return await world.look(lambda context: away.members(context.session, context.table_id))


async def awaited(world):
    def listed(context):
        every = waits.at_table(context)
        return {w.character.plain_name: list(waits.awaited(context, w)) for w in every}

    return await world.look(listed)


async def go_away(person):
    return await person.tap(await person.does("todo"), "Away")


async def test_the_away_are_not_awaited_or_pinged_until_they_act(world):
    await world.gm.does("roster pin")
    await world.gm.does("table reminders", after="1h")
    await world.gm.does("gm ask", roll="Cook")
    await go_away(world.bob)
    await world.gm.does("gm ask", roll="Fence")
    assert await awaited(world) == {"Vesna": [world.ann.id]}
    assert "Away:" in world.pins()[0]
    world.wait(3600)
    await world.run_timers()
    assert pinged(world) == {world.ann.id}
    await world.bob.does("sheet")
    assert await absent(world) == {world.bob.id}
    await world.bob.does("roll", dice="1d6")
    assert not await absent(world)
    assert "Away:" not in world.pins()[0]
    assert await awaited(world) == {"Vesna": [world.ann.id]}


async def test_someone_who_was_left_out_can_still_roll(world):
    await go_away(world.bob)
    asked = await world.gm.does("gm ask", roll="Fence")
    assert not (await world.bob.tap(asked, "Roll")).refused
    assert not await absent(world)
    world.wait(5)
    assert (await world.bob.tap(asked, "Roll")).refused_because("already")


async def test_the_gm_stands_in_where_damage_or_a_name_calls_for_a_roll(world):
    await world.gm.does("gm ask", roll="Fence", target=10, damage="1")
    await go_away(world.bob)
    assert (await awaited(world))["Orlok"] == [world.gm.id]
    assert "Orlok" in await world.bob.does("todo")
    await world.gm.tap(await world.gm.does("todo"), "1 · Skip")
    assert "Orlok" not in await awaited(world)
    await go_away(world.ann)
    await world.gm.fails("gm ask", roll="Cook", because="is away")
    await world.gm.does("gm ask", roll="Cook", character="Orlok")
    assert (await awaited(world))["Orlok"] == [world.gm.id]


async def test_the_gm_marks_a_player_away_at_their_own_table_only(world):
    elsewhere = world.bob.at(world.new_channel())
    await vampire(elsewhere, "Twin")
    menu = await world.gm.tap(await world.gm.does("todo"), "Who is away")
    await world.gm.pick(menu, "Mark a player away", "bob")
    assert await absent(world) == {world.bob.id}
    assert len(await world.look(away.AWAY.of_member, world.bob)) == 1
    menu = await world.gm.tap(await world.gm.does("todo"), "Who is away")
    await world.gm.pick(menu, "Mark a player back", "bob")
    assert not await absent(world)
    await go_away(world.bob)
    assert len(await world.look(away.AWAY.of_member, world.bob)) == 2


async def test_someone_who_has_left_the_server_is_away(world):
    world.guild.remove_member(world.bob.actor)
    world.wait(3600)
    await world.gm.does("gm ask", roll="Fence")
    assert await absent(world) == {world.bob.id}
    assert await awaited(world) == {"Vesna": [world.ann.id]}
    assert "whose player is away" in world.history(world.ann)[-1]


async def test_catching_up_does_not_end_it(world):
    await go_away(world.bob)
    await world.ann.does("say", text="Where is Orlok?")
    assert "Where is Orlok?" in await world.bob.does("recap")
    await world.bob.does("recap", since="2 days")
    assert await absent(world) == {world.bob.id}
