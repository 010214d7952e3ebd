from functools import partial

import pytest

from bot.engine.core.handlers import run
from bot.features.clocks import handlers, views
from bot.features.clocks.state import CLOCK
from rules.refusal import Refusal
from tests.support import channels


async def only_clock(world):
    [clock] = (await world.look(CLOCK.at_table)).values()
    return clock


async def test_the_gm_ticks_a_clock_until_it_is_full(world, snapshot):
    await world.gm.does("roster pin")
    card = await world.gm.does("clock", name="The siege", segments=2)
    assert (await world.ann.tap(card, "Tick")).refused_because("Only this table's GM")
    await world.gm.tap(card, "Tick")
    assert "The siege ▰▱ 1/2" in world.pins()[0]
    world.wait(3)
    full = await world.gm.tap(card, "Tick")
    snapshot(card, *full.also)
    assert (await only_clock(world)).is_full
    await world.gm.does("undo")
    assert "Tick" in card.labels
    await world.gm.tap(card, "Untick")
    assert (await only_clock(world)).filled == 0
    await world.gm.tap(card, "Remove")
    assert "siege" not in world.pins()[0]


async def test_a_known_name_shows_the_clock_and_only_the_gm_changes_it(world):
    await world.gm.tap(await world.gm.does("clock", name="The siege"), "Tick")
    assert "1/6" in await world.ann.does("clock", name="SIEGE")
    await world.ann.fails("clock", name="The siege", segments=8, because="Only this table's GM")
    await world.ann.fails("clock", name="Mine", segments=8, because="Only this table's GM")
    await world.gm.does("clock", name="the  siege", segments=8)
    clock = await only_clock(world)
    assert (clock.filled, clock.segments) == (1, 8)


async def test_players_learn_nothing_of_a_secret_clock_until_it_is_revealed(world):
    await world.gm.does("roster pin")
    card = await world.gm.does("clock", name="Ambush", secret=True)
    await world.gm.tap(card, "Tick")
    world.wait(3)
    await world.gm.tap(card, "Tick")
    await world.gm.does("undo")
    assert not await world.ann.suggestions("clock", "name")
    await world.ann.fails("clock", name="ambush", because="There is no clock")
    await world.ann.does("log")
    assert not [seen for seen in world.history(world.ann) if "Ambush" in seen]
    assert not (await world.gm.tap(card, "Reveal")).private
    assert "Ambush ▰▱▱▱▱▱ 1/6" in world.pins()[0]


async def test_a_table_has_only_so_many_clocks(world, monkeypatch):
    monkeypatch.setattr(handlers, "MOST_CLOCKS", 1)
    await world.gm.does("clock", name="One")
    await world.gm.fails("clock", name="Two", because="at most")


async def test_a_clock_that_is_made_in_a_private_thread_stays_off_the_roster(world):
    aside = world.gm.at(await channels.private_thread(world, world.gm))
    await aside.does("clock", name="Betrayal")
    assert (await only_clock(world)).secret
    assert "Betrayal" not in await world.bob.does("roster show")


async def test_a_clocks_card_says_how_to_draw_it_again(world):
    await world.gm.does("gm add", member=world.gm)
    await world.gm.tap(await world.gm.does("clock", name="Ambush", secret=True), "Tick")
    [(key, clock)] = (await world.look(CLOCK.at_table)).items()
    draw = partial(run, action=views.ticked(key, clock, clock).shows)
    assert "1/6" in (await world.look(draw, world.gm)).text
    with pytest.raises(Refusal, match="no longer at this table"):
        await world.look(draw, world.ann)
