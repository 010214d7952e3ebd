"""Dice and times of day, in the spans of reminders."""

from bot.features.todo.state import REMINDERS


async def test_dice_are_shown_and_a_time_of_day_is_refused(world):
    world.dice.will_show(3)
    assert "Rolled 1d4" in await world.gm.does("table reminders", after="1d4 hours")
    await world.gm.fails("table reminders", after="tomorrow at 9am", because="real time")
    assert (await world.look(REMINDERS.get)).after == 3 * 3600
