"""Cards of exact odds. They are slow to make, so they are made in a thread."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, File
from bot.cards.markup import italic, plain
from bot.features.dice.actions import RollDice
from bot.features.dice.views.bars import bars
from bot.features.dice.views.chances import odds_lines
from bot.features.dice.views.chart import MOST_BARS, chart
from bot.features.dice.views.reading import level, span
from bot.features.dice.views.working import heading
from rules.dice.expression import Expression, Roll
from rules.dice.odds import MOST_STEPS, Odds, odds_of
from rules.dice.work import OverBudget

MOST_CHARTS = 5

# Threads share one interpreter, so each slow one that runs takes a share of every command's time.
_QUICK_STEPS, _ONE_SLOW_AT_A_TIME = MOST_STEPS // 20, threading.Lock()


def odds_cards(expression: Expression, rolling: RollDice, *, private: bool) -> Card:
    """A card for each roll. They are `private` if asked for from a hidden roll."""
    label = expression.label or rolling.name
    *cards, last = [
        _card(roll, odds, roll.label or label, private=private)
        for roll, odds in zip(expression.rolls, _worked_out(expression.rolls), strict=True)
    ]
    first, *others = *cards, last.plus(controls=[Button("Roll it", rolling)])
    return first.plus(also=others)


def _worked_out(rolls: Sequence[Roll]) -> list[Odds]:
    try:
        return odds_of(rolls, _QUICK_STEPS)
    except OverBudget as over:
        if over.needed > MOST_STEPS:
            raise
    with _ONE_SLOW_AT_A_TIME:
        return odds_of(rolls)


def _card(roll: Roll, odds: Odds, label: str, *, private: bool) -> Card:
    lines, drawn = odds_lines(roll, odds), bars(odds.distribution, roll.target, MOST_BARS)
    tallest = max(drawn, key=lambda bar: bar.chance)
    extent = span(roll, drawn[0].lowest, drawn[-1].highest)
    alt = (
        f"Bar chart of the chance of each total, from {extent}"
        f", tallest at {level(roll, tallest.lowest)}. {plain('. '.join(lines))}."
    )
    picture = chart(drawn, has_target=roll.target is not None, on_ladder=roll.is_fudge)
    return Card(
        f"Odds of {heading(replace(roll, times=1, label=''))}",
        [italic(label), *lines] if label else lines,
        files=[File("odds.png", picture, alt)],
        private=private,
    )
