import pytest

from bot.engine.core.handlers import run
from bot.engine.live import waits
from bot.features.todo.handlers import reminders
from bot.features.todo.state import REMINDERS
from rules.refusal import Refusal
from tests.support import channels
from tests.support.channels import pinged
from tests.support.table import secret_npc, vampire

HOUR, DAY = 3600, 86400


@pytest.fixture(autouse=True)
async def party(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")


async def after(world, seconds, channel=None):
    """The cards that the timers post once that much time has passed."""
    before = len(world.history(world.gm, channel))
    world.wait(seconds)
    await world.run_timers()
    return world.history(world.gm, channel)[before:]


async def test_they_are_off_until_the_gm_sets_them(world):
    await world.gm.does("gm ask", roll="Fence")
    assert not await after(world, 7 * DAY)
    assert "off" in await world.ann.does("table reminders")
    await world.ann.fails("table reminders", after="24h", because="Only this table's GM")
    await world.gm.does("table reminders", after="24h")
    assert "Still waiting" in world.history()[-1]
    await world.gm.does("gm ask", roll="Cook")
    await world.gm.does("table reminders", after="Off")
    assert not await after(world, 7 * DAY)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"after": "-3 days"}, "only goes forward"),
        ({"after": "24"}, "24 what"),
        ({"after": "1m"}, "Choose from 5 minutes"),
        ({"skip_after": "2 days"}, "without a reminder first"),
        ({"after": "2 days", "skip_after": "48h"}, "must be longer"),
    ],
)
async def test_a_bad_span_is_refused(world, options, reason):
    await world.gm.fails("table reminders", because=reason, **options)
    assert await world.look(REMINDERS.get) is None


async def test_one_ping_comes_on_time_and_then_the_skip(world, snapshot):
    turned_on = await world.gm.does("table reminders", after="24h", skip_after="2 days")
    assert not await after(world, 5 * HOUR)
    asked = await world.gm.does("gm ask", roll="Fence")
    assert not await after(world, DAY - 1)
    await world.restart()
    [reminder] = await after(world, 1)
    assert pinged(world) == {world.ann.id, world.bob.id}
    await world.ann.tap(asked, "Roll")
    assert not await after(world, DAY - 1)
    [skipped] = await after(world, 1)
    snapshot(turned_on, reminder, skipped)
    assert not await world.look(waits.at_table)
    assert not await after(world, 7 * DAY)
    await world.gm.does("undo")
    assert len(await world.look(waits.at_table)) == 1


async def test_a_week_of_downtime_brings_one_card_and_no_unwarned_skip(world):
    await world.gm.does("table reminders", after="1h", skip_after="3h")
    for _ in range(10):
        await world.gm.does("gm ask", roll="Fence")
    assert len(await after(world, 7 * DAY)) == 1
    assert not await after(world, 2 * HOUR - 1)
    assert len(await after(world, 1)) == 1
    assert not await world.look(waits.at_table)


async def test_a_member_mutes_their_own(world):
    await world.gm.does("table reminders", after="1h")
    muted = await world.ann.tap(await world.ann.does("table reminders"), "Mute")
    await world.gm.does("gm ask", roll="Fence")
    assert "Vesna" in (await after(world, HOUR))[0]
    assert pinged(world) == {world.bob.id}
    await world.ann.tap(muted, "Unmute")
    await world.gm.does("gm ask", roll="Cook")
    await after(world, HOUR)
    assert world.ann.id in pinged(world)


async def test_a_games_own_skip_is_taken_in_the_thread_of_its_fight(world):
    thread = await world.new_thread()
    await world.gm.does("table reminders", after="1h", skip_after="2h")
    await secret_npc(world.gm)
    await world.gm.at(thread).does("fight attack", character="Stranger", target="Vesna")
    assert "Vesna to answer Stranger" in (await after(world, HOUR, thread))[0]
    assert "Skipped" in (await after(world, HOUR, thread))[0]
    assert not await world.look(waits.at_table)


async def test_a_reminder_in_prep_stays_out_of_the_players_log(world):
    prep = await channels.prep(world.gm)
    await world.gm.does("table reminders", after="1h")
    await secret_npc(world.gm.at(prep))
    await world.gm.at(prep).does("gm ask", character="Stranger")
    assert "Stranger" in (await after(world, HOUR, prep))[0]
    assert "Stranger" not in await world.ann.does("log")
    assert (await world.character("Stranger")).offstage


async def test_skips_are_taken_in_steps_and_a_refused_one_stops_no_other(world, monkeypatch):
    def refusing_orlok(context, action):
        if action.target == orlok.ref:
            raise Refusal("Not now.")
        return run(context, action)

    orlok = await world.character("Orlok")
    monkeypatch.setattr(reminders, "_MOST_SKIPS", 3)
    monkeypatch.setattr(reminders, "run", refusing_orlok)
    await world.gm.does("table reminders", after="1h", skip_after="2h")
    for _ in range(3):
        await world.gm.does("gm ask", roll="Fence")
    await after(world, HOUR)
    assert len(await after(world, HOUR)) == 2
    assert [wait.character.ref for wait in await world.look(waits.at_table)] == [orlok.ref] * 3


async def test_a_timers_skip_blames_no_gm_and_its_outcome_is_in_the_recap(world):
    await world.gm.does("gm add", member=world.gm)
    await secret_npc(world.gm)
    await world.gm.does("table reminders", after="1h", skip_after="3h")
    await world.gm.does("fight attack", character="Stranger", target="Vesna")
    await after(world, HOUR)
    posted = await after(world, 3 * HOUR)
    assert not any(f"<@{world.gm.id}>" in card for card in posted)
    assert "Stranger beats Vesna" in await world.ann.does("recap")


async def test_an_attack_in_a_private_thread_is_awaited_and_skipped_there_alone(world):
    gm = world.gm.at(await channels.private_thread(world, world.gm, world.ann))
    await world.ann.does("spark create", name="Agatha", quick=True)
    await world.gm.does("table reminders", after="1h", skip_after="2h")
    await gm.does("spark foe", name="Sneak", dice=4)
    await gm.does("spark attack", character="Sneak", target="Agatha")
    assert "Waiting for" not in await world.bob.does("roster show")
    await after(world, HOUR + 1)
    await after(world, HOUR + 1)
    assert "Sneak attacks" in await world.gm.does("log")
    assert "Skipped" in await world.gm.does("log")
    assert "Sneak" not in await world.bob.does("log")


async def test_setting_them_can_be_undone_and_a_skip_links_to_its_card(world):
    gm = world.gm
    await gm.does("table reminders", after="1h")
    await gm.does("undo")
    assert "are off" in await gm.does("table reminders")
    await gm.does("table reminders", after="1h", skip_after="2h")
    await gm.does("table reminders", after="off")
    await gm.does("undo")
    await gm.does("gm ask")
    for _ in range(2):
        world.wait(3601)
        await world.run_timers()
    [skip] = [card for card in world.history() if "Skipped" in card]
    assert str(skip.message.id) in (await gm.does("log")).markdown


async def test_a_table_that_has_lost_its_gm_promises_no_skip(world):
    await world.gm.does("gm add", member=world.gm)
    await world.gm.does("table reminders", after="1h", skip_after="2h")
    await world.gm.does("gm ask")
    await world.gm.does("gm remove", member=world.gm)
    world.wait(3601)
    await world.run_timers()
    assert "Still waiting" in world.history()[-1]
    assert "play goes on" not in world.history()[-1]
