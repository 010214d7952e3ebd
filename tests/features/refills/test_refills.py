import pytest

from bot.engine.play.games import games
from tests.support.fence import fence_and_blood, hurt
from tests.support.table import (
    SECRET_DICE,
    SECRET_WORD,
    quick_start,
    secret_npc,
    vampire,
)


async def test_the_gm_ticks_what_to_refill_and_can_undo_it(world):
    await vampire(world.ann, blood=1)
    await hurt(world.ann)
    menu = await world.gm.does("gm refresh")
    assert menu.private
    refilled = await world.gm.pick(menu, "Tick", menu.options("Tick")[0])
    assert not refilled.private
    assert await fence_and_blood(world) == (3, 1)
    await world.gm.does("undo")
    assert await fence_and_blood(world) == (1, 1)


async def test_a_refresh_can_be_typed_and_aimed_at_one_character(world):
    for person, name in ((world.ann, "Vesna"), (world.bob, "Orlok")):
        await vampire(person, name, blood=1)
        await hurt(person)
    world.dice.will_show(3)
    await world.gm.does("gm refresh", what="CLICHE dice; blood", character="orlok")
    assert await fence_and_blood(world, "Orlok") == (3, 3)
    assert await fence_and_blood(world, "Vesna") == (1, 1)
    await world.gm.fails("gm refresh", what="blod dice", because="Did you mean")


async def test_a_secret_npc_is_refreshed_in_private_and_only_by_name(world):
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.gm.does("character edit", field=f"{SECRET_WORD} dice", value="1", character="Str")
    await world.gm.does("gm refresh", what="everything")
    assert (await world.sheet("Stranger")).cliches[0].dice == 1
    refilled = await world.gm.does("gm refresh", what="everything", character="Stranger")
    assert refilled.private
    assert (await world.sheet("Stranger")).cliches[0].dice == SECRET_DICE


@pytest.mark.parametrize("key", [key for key, game in games().items() if game.refreshes])
async def test_each_games_refills_can_be_typed_as_suggested(world, key):
    await quick_start(world.ann, key)
    for each in games()[key].refreshes:
        assert each.label in await world.gm.suggestions("gm refresh", "what", each.label)
        assert each.label in await world.gm.does("gm refresh", what=each.label)


async def test_a_refresh_shows_each_face_even_if_it_changes_nothing(world):
    await vampire(world.ann, blood=3)
    await vampire(world.bob, "Orlok", blood=1)
    world.dice.will_show(3, 4, 3, 4)
    assert "d4: Vesna 3 · Orlok 4" in await world.gm.does("gm refresh", what="blood")
    again = await world.gm.does("gm refresh", what="blood")
    assert again.text.splitlines()[1:] == ["d4: Vesna 3 · Orlok 4"]
