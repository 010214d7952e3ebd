import io
import threading

import pytest
from PIL import Image

from bot.features.dice.views.bars import bars
from bot.features.dice.views.chart import MOST_BARS, chart
from rules.dice import odds
from rules.dice.notation import parse

GALLERY = 12


def bars_of(dice):
    [roll] = parse(dice).rolls
    return bars(odds.odds_of([roll])[0].distribution, roll.target, MOST_BARS)


async def test_odds_have_a_chart_with_alt_text_and_a_button_to_roll(world):
    shown = await world.ann.does("odds", dice="4d6k3 vs 12")
    assert "12 or more: 61.7%\nMean 12.24 · range 3 to 18\nUsually 8 to 16 (88.5%)" in shown
    [gallery] = [part for part in shown.parts if part["type"] == GALLERY]
    assert "tallest at 13. 12 or more: 61.7%" in gallery["items"][0]["description"]
    assert "against 12" in await world.bob.tap(shown, "Roll it")


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("2d10t8f1", "Botch: 13.0%"),
        ("1d10t8f1", "One success or more: 30.0%"),
        ("d6!", "followed through 7 explosions"),
        ("2d6>=6", "Total 6 or more: 72.2%\nAny die at 6: 30.6%"),
        ("6x d4", "For each of the 6 rolls"),
        (
            "4dF Good vs Great",
            "Great or better: 38.3%\nMean Good (+1) · range Terrible to Superb+2",
        ),
        ("4dF", "Usually Poor to Great"),
        ("d19-10", "Mean 0 · range −9 to 9"),
    ],
)
async def test_what_odds_say(world, dice, words):
    assert words in await world.ann.does("odds", dice=dice)


async def test_each_of_several_rolls_has_a_chart(world):
    shown = await world.ann.does("odds", dice="2d6; d12")
    assert ("Mean 7 " in shown, "Mean 6.5 " in shown.also[0]) == (True, True)
    await world.ann.fails("odds", dice="d2;d3;d4;d5;d6;d7", because="5 rolls")


async def test_what_has_no_affordable_odds_is_refused_but_can_be_rolled(world):
    await world.ann.fails("odds", dice="5000d1000 vs 9", because="over a second")
    await world.ann.fails("odds", dice="6/(d2-1)", because="zero")
    assert (await world.ann.does("roll", dice="5000d1000 vs 9")).labels == ["Again"]


async def test_slow_odds_wait_behind_a_button_and_run_off_the_event_loop(world, monkeypatch):
    threads, distribution = [], odds.distribution

    def recording(*args):
        found = distribution(*args)
        threads.append(threading.current_thread())
        return found

    monkeypatch.setattr(odds, "distribution", recording)
    rolled = await world.ann.does("roll", dice="100d100 vs 5051")
    assert not threads
    assert "5051 or more: 49.9%" in await world.ann.tap(rolled, "Odds")
    assert len(threads) == 1
    assert threading.current_thread() not in threads


async def test_a_hidden_rolls_odds_are_not_shown_to_the_table(world):
    hidden = await world.gm.does("roll", dice="100d100 vs 5051", hidden=True)
    chart = await world.gm.tap(hidden, "Odds")
    assert chart.private
    assert (await world.gm.tap(chart, "Roll it")).private


def test_bars_mark_the_target_and_close_gaps():
    drawn = bars_of("d4*10 vs 30")
    assert [(bar.lowest, bar.chance, bar.meets) for bar in drawn] == [
        *[(10, 0.25, 0), (20, 0.25, 0)],
        *[(30, 0.25, 0.25), (40, 0.25, 0.25)],
    ]


@pytest.mark.parametrize("dice", ["7", "4dF", "100d100", "d1000", "d6!", "d20*d20*99999999999"])
def test_any_shape_can_be_drawn(dice):
    drawn = bars_of(dice)
    assert len(drawn) <= MOST_BARS
    assert sum(bar.chance for bar in drawn) == pytest.approx(1, abs=0.0002)
    assert Image.open(io.BytesIO(chart(drawn, has_target=False))).format == "PNG"
