from dataclasses import replace

import pytest

from bot.engine.play import games, story_time
from bot.engine.play.story_time import DAWN, DUSK, START, Passed
from bot.features.clocks.state import CLOCK
from rules import spans
from rules.model import Model
from rules.spans import DAY, HOUR
from tests.support.table import SECRET_WORD, secret_npc, vampire


def passes(person, span):
    return person.does("time", **{"pass": span})


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("3 days", START + 3 * DAY),
        ("Next Night", DUSK),
        ("until dawn", DAY + DAWN),
        ("tomorrow", DAY + DAWN),
        ("next week", START + 7 * DAY),
        ("14:30", 14 * HOUR + 30),
        ("till 8 am", DAY + START),
        ("12pm", 12 * HOUR),
        ("tomorrow at 9am", DAY + 9 * HOUR),
        ("9 a.m. tomorrow", DAY + 9 * HOUR),
        ("tomorrow night", DAY + DUSK),
        ("01:30", DAY + 90),
        ("in 1h30m", START + 90),
    ],
)
def test_time_passes_by_a_span_or_until_a_time_of_day(typed, moment):
    assert spans.seconds_in(typed, now=60 * START) == 60 * (moment - START)


def test_a_dawn_or_dusk_counts_once_it_has_struck():
    assert (Passed(START, DUSK).dusks, Passed(DUSK, DAY + DAWN).dusks) == (1, 0)
    assert (Passed(START, DAY + DAWN - 1).dawns, Passed(START, 3 * DAY + DAWN).dawns) == (0, 3)


async def test_the_gm_starts_the_clock_moves_it_and_can_undo_that(world, snapshot):
    none_yet = await world.ann.does("time")
    await world.ann.fails("time", **{"pass": "8h"}, because="Only this table's GM")
    await world.gm.fails("time", **{"pass": "-3 days"}, because="only goes forward")
    assert await world.look(story_time.now) is None
    moved = await passes(world.gm, "3 days")
    shown = await world.gm.does("time")
    snapshot(none_yet, moved, shown)
    await world.gm.tap(shown, "Next night")
    assert "day 4, 20:00" in shown
    assert await world.look(story_time.now) == 3 * DAY + DUSK
    await world.gm.does("undo")
    assert await world.look(story_time.now) == 3 * DAY + START


async def test_dice_are_rolled_and_shown_and_seconds_add_up(world):
    world.dice.will_show(3)
    assert "Rolled 1d4: 3 = 3" in await passes(world.gm, "1d4 hours")
    assert "30 seconds later" in await passes(world.gm, "30 seconds")
    assert await world.look(story_time.now) == START + 3 * HOUR
    await passes(world.gm, "5 rounds")
    assert await world.look(story_time.now) == START + 3 * HOUR + 1


@pytest.mark.parametrize(
    ("answer", "moment"), [("1 hour 30 minutes", START + 90), ("Until 1:30pm", 13 * HOUR + 30)]
)
async def test_a_span_that_could_be_a_time_of_day_is_asked_about(world, answer, moment):
    asked = await passes(world.gm, "1:30")
    assert asked.private
    assert await world.look(story_time.now) is None
    assert not (await world.gm.tap(asked, answer)).private
    assert await world.look(story_time.now) == moment


async def test_a_slip_for_a_secret_clocks_name_publishes_nothing(world):
    await world.gm.does("clock", name="The betrayal", secret=True)
    asked = await world.gm.does("clock", name="The betrayl")
    assert (await world.gm.tap(asked, "The betrayal")).private
    assert not world.history(world.ann)
    asked = await world.gm.does("clock", name="The betrayer")
    await world.gm.tap(asked, "A new clock")
    assert len(await world.look(CLOCK.at_table)) == 2


async def test_what_follows_is_told_and_a_secret_npcs_part_only_to_the_gm(world, monkeypatch):
    def ages(_context, hero, passed):
        yield f"{hero.name} is {passed.dawns} days older, {SECRET_WORD if hero.is_npc else 'alas'}"

    monkeypatch.setattr(story_time, "_FOLLOWERS", [(Model, ages)])
    await vampire(world.ann)
    await secret_npc(world.gm)
    moved = await passes(world.gm, "2 days")
    assert "Vesna is 2 days older" in moved
    assert "Stranger" not in moved
    assert moved.also[0].private
    assert SECRET_WORD in moved.also[0]


async def test_a_refill_that_fits_is_offered_and_works_once(world, monkeypatch):
    risus = games.games()["risus"]
    [blood] = [each for each in risus.refreshes if each.key == "blood"]
    nightly = replace(risus, refreshes=[replace(blood, fits=lambda passed: passed.dusks)])
    monkeypatch.setitem(games.games(), "risus", nightly)
    await vampire(world.ann, blood=1)
    assert not (await passes(world.gm, "1h")).labels
    night = await passes(world.gm, "next night")
    assert (await world.ann.tap(night, "Blood")).refused_because("Only this table's GM")
    world.dice.will_show(4)
    await world.gm.tap(night, "Blood")
    assert (await world.sheet("Vesna")).blood == 4
    world.wait(60)
    assert (await world.gm.tap(night, "Blood")).refused_because("already done")
