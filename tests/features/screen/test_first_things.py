"""What the screen puts first: a pause, the current scene, and a new table's prep."""

from tests.support import channels
from tests.support.screen import part
from tests.support.sim import Answer
from tests.support.table import vampire


async def test_a_pause_comes_first_and_the_screen_ends_it(world):
    await vampire(world.ann)
    await world.gm.does("gm ask", roll="Fence")
    world.wait(60)
    await world.ann.does("pause")
    screen = await part(world.gm)
    assert "paused" in screen.text.split("\n")[1]
    assert screen.labels[0] == "Go on"
    await world.gm.tap(screen, "Go on")
    assert "paused" not in await part(world.gm)
    assert "The table paused, and then play went on" in await world.bob.does("recap")


async def test_a_one_shot_leads_back_to_the_scene_that_was_last_narrated(world):
    gm = world.gm
    await gm.tap(await part(gm, "one-shot"), "Any Other Business")
    first = await part(gm, "📖")
    label = (await part(gm)).labels[0]
    second = await gm.tap(first, next(each for each in first.labels if "Next" in each))
    await gm.tap(second, "Narrate")
    assert (await part(gm)).labels[0] != label
    assert (await part(gm, "📖")).text == second.text


async def test_undoing_a_one_shot_mentions_no_roll_and_leaves_no_scene(world):
    listed = await part(world.gm, "one-shot")
    for label in listed.labels[:4]:
        await world.gm.tap(listed, label)
        undone = await world.gm.does("undo")
        assert "took back" in undone
        assert "roll stays" not in undone
    assert not any("📖" in label for label in (await part(world.gm)).labels)


async def link_prep(gm, channel):
    screen = await part(gm)
    [menu] = [each for each in screen.parts if "channel_types" in each]
    return Answer(await gm.actor.select(screen.message, [channel], custom_id=menu["custom_id"]))


async def test_a_prep_channel_is_linked_by_picking_it(world):
    await link_prep(world.gm, await world.gm.new_channel())  # everyone can view it, so it asks
    assert not await world.look(lambda context: context.table.prep)
    hidden = channels.private_channel(world, world.gm)
    await link_prep(world.gm, hidden)
    assert list(await world.look(lambda context: context.table.prep)) == [hidden.id]
