import pytest

from bot.engine.play import story_time
from bot.features.clocks.state import CLOCK
from bot.features.tables.handlers import links
from bot.games.risus.state import FIGHT
from tests.support import channels
from tests.support.table import SECRET_WORD, secret_npc, set_blood, vampire


async def table_of(world, channel):
    return await world.look(lambda context: context.here, world.gm.at(channel))


async def test_linked_channels_and_their_threads_share_one_table(world, snapshot):
    story, dice = world.channel, world.new_channel()
    linked = await world.gm.at(dice).does("table link", channel=story)
    await world.gm.does("roster pin")
    thread = await world.new_thread()
    await vampire(world.ann.at(thread))
    await secret_npc(world.gm.at(dice))
    await world.gm.does("gm houserule", rule="heal at zero", value="on")
    await world.gm.at(thread).does("gm add", member=world.bob)
    assert {each.table_id for each in await world.characters()} == {dice.id}
    assert SECRET_WORD in await world.bob.at(dice).does("sheet", character="Stranger")
    assert "on (usually off)" in await world.ann.at(dice).does("gm houserule")
    await set_blood(world.ann.at(dice), 1)
    assert "Blood ●○○○ 1/4" in world.pins()[0]
    assert "Blood 3 → 1" in await world.ann.does("log")
    snapshot(linked, await world.gm.does("table show"))


async def test_the_fight_is_the_characters_own_else_the_one_here_else_the_only_one(world):
    gm, dice = world.gm, await channels.linked(world.gm)
    await vampire(world.ann)
    await secret_npc(gm)
    await world.ann.does("fight start", foe="Stranger")
    await vampire(world.ann, "Understudy")
    assert "Stranger" in await gm.at(dice).does("fight show")
    assert "Vesna" in await world.ann.at(dice).does("sheet")
    thread = await world.new_thread()
    await secret_npc(gm, "Porter")
    await gm.at(thread).does("fight start", foe="Porter")
    assert "Stranger" not in await gm.at(thread).does("fight show")
    await gm.at(dice).fails("fight end", because="More than one fight")
    await gm.at(thread).does("fight end")
    await gm.at(dice).does("fight end")
    assert await world.scene(FIGHT) is None


async def test_a_channel_with_characters_asks_first_and_the_link_can_be_undone(world, snapshot):
    gm, side = world.gm, world.new_channel()
    await secret_npc(gm)
    await vampire(world.bob.at(side), "Orlok")
    await secret_npc(gm.at(side))
    await gm.at(side).does("clock", name="The siege")
    await gm.at(side).does("time", **{"pass": "2 days"})
    asked = await gm.does("table link", channel=side)
    snapshot(asked)
    await gm.tap(asked, "Cancel")
    assert await table_of(world, side) == side.id
    await gm.tap(await gm.does("table link", channel=side), "Link it")
    everyone = await world.characters()
    assert [each.plain_name for each in everyone] == ["Stranger", "Orlok", "Stranger 2"]
    assert {each.table_id for each in everyone} == {world.channel.id}
    assert len(await world.look(CLOCK.at_table)) == 1
    assert await world.look(story_time.now)
    await gm.does("undo")
    assert await table_of(world, side) == (await world.character("Orlok")).table_id == side.id


async def test_a_channel_that_becomes_prep_keeps_its_npcs_clocks_and_log_to_itself(world):
    gm, prep = world.gm, channels.private_channel(world, world.gm)
    await secret_npc(gm.at(prep))
    await gm.at(prep).does("character reveal")
    await gm.at(prep).does("clock", name="Ambush")
    await gm.tap(await gm.does("table link", channel=prep, prep=True), "Link it")
    await gm.at(prep).does("roll", dice=f"1d6 {SECRET_WORD}")
    for command in ("roster show", "log", "table show"):
        await world.ann.does(command)
    seen = str(world.history(world.ann))
    assert not [word for word in ("Stranger", "Ambush", SECRET_WORD, str(prep.id)) if word in seen]
    assert SECRET_WORD in await gm.does("log")


async def test_hidden_rolls_are_copied_to_prep_and_nowhere_else(world):
    prep = await channels.prep(world.gm)
    await world.ann.does("roll", dice="1d6 in the open")
    await world.ann.does("roll", dice=f"1d6 {SECRET_WORD}", hidden=True)
    [copy] = world.history(world.gm, prep)
    assert SECRET_WORD in copy
    assert not copy.labels
    await world.bob.does("log")
    assert SECRET_WORD not in str(world.history(world.bob))


async def test_a_prep_channel_that_everyone_can_read_needs_a_second_thought(world):
    open_to_all = world.new_channel()
    asked = await world.gm.does("table link", channel=open_to_all, prep=True)
    assert "Everyone in the server can read" in asked
    world.wait(links.CONFIRM_WITHIN_SECONDS + 1)
    assert (await world.gm.tap(asked, "Link it")).refused_because("lapsed")
    await world.gm.tap(await world.gm.does("table link", channel=open_to_all, prep=True), "Link it")
    await world.ann.at(open_to_all).fails("roster show", because="for the GM's prep")
    await world.gm.does("table link", channel=open_to_all, prep=False)
    await world.ann.at(open_to_all).does("roster show")


async def test_linking_needs_the_right_to_run_both(world):
    gm, bob, side = world.gm, world.bob, world.new_channel()
    await bob.fails("table link", channel=side, because="Only this table's GM")
    await gm.does("gm add", member=bob)
    await bob.fails("table link", channel=side, because="the right to run both")
    await gm.at(side).does("gm add", member=bob)
    await bob.does("table link", channel=side)
    await gm.at(side).fails("gm ask", because="Only this table's GM")


async def test_what_cannot_be_linked_is_refused_with_its_reason(world, monkeypatch):
    gm, side, busy = world.gm, world.new_channel(), world.new_channel()
    abroad = world.new_channel()
    await world.env.settle()
    server = world.bot.get_guild(world.guild.id)
    server._remove_channel(server.get_channel(abroad.id))  # the simulation offers no foreign one
    await gm.fails("table link", channel=abroad, because="not in this server")
    await gm.fails("table link", channel=await world.new_thread(), because="comes with its channel")
    await gm.fails("table link", channel=world.channel, because="already")
    await gm.fails("table link", channel=world.channel, prep=True, because="not for prep")
    await gm.fails("table unlink", channel=side, because="not linked")
    await gm.fails("table unlink", channel=world.channel, because="needs a channel")
    await channels.linked(gm.at(side))
    await gm.fails("table link", channel=side, because="linked to another table")
    await secret_npc(gm.at(busy))
    await gm.at(busy).does("fight start", foe="Stranger")
    await gm.fails("table link", channel=busy, because="There is a fight")
    monkeypatch.setattr(links, "MOST_CHANNELS", 1)
    await gm.fails("table link", channel=world.new_channel(), because="at most")


async def test_unlinking_the_first_channel_leaves_everything_with_the_others(world):
    gm, first, second = world.gm, world.channel, await channels.linked(world.gm)
    await vampire(world.ann)
    await secret_npc(gm)
    await gm.does("roster pin")
    await gm.does("fight start", foe="Stranger")
    await gm.fails("table unlink", channel=first, because="There is a fight")
    await gm.does("fight end")
    await gm.does("table unlink", channel=first)
    assert not world.pins()
    assert "Vesna" not in await gm.does("roster show")
    assert "Vesna" in await gm.at(second).does("roster show")
    assert "Stranger" in await gm.at(second).does("log")
    await vampire(world.bob, "Orlok")
    await gm.at(second).tap(await gm.at(second).does("table link", channel=first), "Link it")
    assert len({each.table_id for each in await world.characters()}) == 1


async def test_an_unlinked_channel_has_its_old_log_again(world):
    side = world.new_channel()
    await world.ann.at(side).does("roll", dice="1d6 long ago")
    await world.gm.does("table link", channel=side)
    await world.gm.does("table unlink", channel=side)
    assert "long ago" in await world.ann.at(side).does("log")


async def test_deleting_a_channel_loses_nothing(world):
    gm, second = world.gm, await channels.linked(world.gm)
    await vampire(world.ann)
    await secret_npc(gm)
    await gm.does("roster pin")
    await world.ann.does("fight start", foe="Stranger")
    await world.bot.http.delete_channel(world.channel.id)
    gm, ann = gm.at(second), world.ann.at(second)
    await ann.does("fight attack", target="Stranger", cliche="Fence")
    await gm.does("fight end")
    shown = await gm.does("table show")
    await gm.tap(shown, "Forget deleted channels")
    assert str(world.channel.id) not in shown.markdown
    await ann.does("fight start", foe="Stranger")


@pytest.mark.parametrize(("how", "left_there"), [("Copy here", 1), ("Bring here", 0)])
async def test_a_gm_fetches_an_npc_from_another_table_that_they_run(world, how, left_there):
    gm, side = world.gm, world.new_channel()
    await gm.at(side).does("gm add", member=gm)
    await secret_npc(gm.at(side))
    await gm.at(side).does("character note", text="Limps", character="Stranger")
    await gm.at(side).does("character reveal")
    await gm.at(world.new_channel()).does("gm add", member=world.bob)
    in_prep = gm.at(await channels.prep(gm))
    listed = await in_prep.tap(await in_prep.does("table show"), "NPCs from another table")
    fetched = await in_prep.pick(listed, how, "Stranger")
    *there, here = await world.characters()
    assert len(there) == left_there
    assert (here.table_id, here.offstage, here.profile.note) == (world.channel.id, True, "Limps")
    await in_prep.tap(fetched.also[-1], "Bring on")
    assert (await world.characters())[-1].secret


async def test_no_npc_comes_from_a_table_that_the_gm_no_longer_runs_or_cannot_view(world):
    gm, side = world.gm, world.new_channel()
    await gm.at(side).does("gm add", member=gm)
    await secret_npc(gm.at(side))
    shown = await gm.does("table show")
    listed = await gm.tap(shown, "NPCs from another table")
    await channels.shut_out(world, gm, side)
    assert (await gm.pick(listed, "Copy", "Stranger")).refused_because("that you run")
    assert (await gm.tap(shown, "NPCs from another table")).refused_because("No other table")
    await world.bot.http.delete_channel(side.id)
    assert not (await gm.pick(listed, "Bring", "Stranger")).refused
