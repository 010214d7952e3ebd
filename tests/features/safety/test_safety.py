import logging

import pytest

from bot.engine.cast import away
from bot.engine.live import waits
from bot.features.safety.state import PAUSED, TOPIC
from tests.support import channels
from tests.support.channels import pinged
from tests.support.table import vampire, whole_database

HOUR = 3600


@pytest.fixture(autouse=True)
async def table(world):
    await world.gm.does("gm add", member=world.gm)


def pauses(world, channel=None):
    return [card for card in world.history(world.gm, channel) if "Pause, please" in card]


def is_a_reply(world, card):
    stored = world.env.backend.get_message(world.channel.id, card.message.id)
    return bool(stored.interaction_metadata)


async def silence_the_bot(world):
    await world.bot.http.edit_channel_permissions(
        world.channel.id, world.bot.user.id, "0", "2048", 1
    )
    await world.env.settle()


async def topics(world):
    return sorted((each.text, each.veil) for each in (await world.look(TOPIC.at_table)).values())


async def add(person, topic, label="Add a line"):
    return await person.submit(
        await person.tap(await person.does("table lines"), label), topic=topic
    )


async def test_nothing_shows_or_stores_who_paused_or_added_a_line(world, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "storage")
    await world.gm.does("roster pin")
    receipt = await world.ann.does("pause")
    [card] = pauses(world)
    assert receipt.private
    assert pinged(world) == {world.gm.id}
    await add(world.ann, "Spiders")
    assert (await add(world.ann, "spiders")).refused_because("already")
    news = world.history(world.gm)[-1]
    assert "Spiders" in news
    assert not is_a_reply(world, card)
    assert not is_a_reply(world, news)
    stored = await whole_database(world)
    assert str(world.ann.id) not in stored + caplog.text
    assert stored.count(str(receipt.result._interaction.id)) == 1  # so that it runs only once
    log = await world.gm.does("log")
    assert "Pause" not in log
    assert "Spiders" not in log


async def test_repeats_make_one_card_which_only_the_gm_ends(world):
    await world.deliver(world.ann.payload("pause"), world.bob.payload("pause"))
    world.wait(HOUR)
    await world.restart()
    assert "paused already" in await world.bob.does("pause")
    [card] = pauses(world)
    assert (await world.bob.tap(card, "Go on")).refused_because("Only this table's GM")
    await world.gm.tap(card, "Go on")
    assert not await world.look(PAUSED.at_table)
    assert not pauses(world)[0].labels
    world.wait(10)
    await world.bob.does("pause")
    assert len(pauses(world)) == 2
    await world.gm.tap(await world.gm.does("todo"), "1 · Go on")
    assert not await world.look(PAUSED.at_table)


async def test_a_pause_in_a_private_thread_does_not_silence_one_at_the_table(world):
    thread = await channels.private_thread(world, world.ann, world.gm)
    await world.ann.at(thread).does("pause")
    await world.bob.does("pause")
    await world.gm.tap(pauses(world)[0], "Go on")
    assert not await world.look(PAUSED.at_table)
    assert not pauses(world, thread)[0].labels


async def test_it_holds_reminders_and_its_time_does_not_count_towards_a_skip(world):
    await vampire(world.ann)
    await world.gm.does("table reminders", after="1h", skip_after="3h")
    await world.gm.does("gm ask", roll="Fence")
    world.wait(HOUR)
    await world.run_timers()
    await world.bob.does("pause")
    shown = len(world.history())
    world.wait(24 * HOUR)
    await world.run_timers()
    assert len(world.history()) == shown
    await world.gm.tap(pauses(world)[0], "Go on")
    for wait, still_awaited in ((2 * HOUR - 1, 1), (1, 0)):
        world.wait(wait)
        await world.run_timers()
        assert len(await world.look(waits.at_table)) == still_awaited


async def test_it_neither_ends_the_askers_absence_nor_spares_an_absent_gm(world):
    for person in (world.ann, world.gm):
        await person.tap(await person.does("todo"), "Away")
    await world.ann.does("pause")
    assert pinged(world) == {world.gm.id}
    assert await world.look(away.AWAY.of_member, world.ann)


async def test_where_the_bot_cannot_post_the_caller_is_told_first(world):
    await silence_the_bot(world)
    warning = await world.ann.does("pause")
    assert warning.private
    assert "cannot be anonymous" in warning
    assert not pauses(world)
    assert not await world.look(PAUSED.at_table)
    await world.ann.tap(warning, "Pause in my name")
    assert is_a_reply(world, pauses(world)[0])
    assert str(world.ann.id) not in await whole_database(world)
    assert "cannot post" in await add(world.bob, "Spiders")
    assert await topics(world) == [("Spiders", False)]


async def test_a_card_that_discord_refuses_is_not_taken_for_posted(world):
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013)
    [warning] = (await world.ann.does("pause")).also
    assert warning.private
    assert not pauses(world)
    await world.ann.tap(warning, "Pause in my name")
    assert len(pauses(world)) == 1


async def test_a_lost_receipt_still_pauses_and_names_nobody(world):
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.deliver(world.ann.payload("pause"))
    [card] = pauses(world)
    assert str(world.ann.id) not in card.markdown
    assert pinged(world) == {world.gm.id}


async def test_only_the_gm_removes_and_undoing_that_loses_no_later_topic(world):
    await add(world.ann, "Spiders")
    assert "Remove one" not in (await world.ann.does("table lines")).labels
    await world.gm.pick(await world.gm.does("table lines"), "Remove one", "Spiders")
    await add(world.bob, "Torture", "Add a veil")
    assert await topics(world) == [("Torture", True)]
    await world.gm.does("undo")
    assert await topics(world) == [("Spiders", False), ("Torture", True)]
