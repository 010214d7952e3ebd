"""Showing a roll's exact odds."""

import threading
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial

from bot.cards.card import Button, Card, File, Heavy
from bot.cards.markup import italic, plain
from bot.features.dice.views import wording
from bot.features.dice.views.bars import bars
from bot.features.dice.views.chart import MOST_BARS, chart
from rules.dice import odds as exact
from rules.dice.expression import Expression, Roll
from rules.refusal import Refusal

MOST_CHARTS = 5

# Threads share one interpreter, so each slow one that runs takes a share of every command's time.
_SLOW_SECONDS, _ONE_SLOW_AT_A_TIME = 0.05, threading.Lock()


def odds_of(expression: Expression, name: str, rolling: Button) -> Heavy:
    """A card for each roll, unless that would take too long."""
    if len(expression.rolls) > MOST_CHARTS:
        raise Refusal(f"You can see the odds of {MOST_CHARTS} rolls at once at most.")
    seconds = exact.check_affordable(expression.rolls)
    return Heavy(partial(_cards, expression.rolls, expression.label or name, rolling, seconds))


def _cards(rolls: Sequence[Roll], label: str, rolling: Button, seconds: float) -> Card:
    with _ONE_SLOW_AT_A_TIME if seconds > _SLOW_SECONDS else nullcontext():
        first, *others = cards = [_card(roll, roll.label or label) for roll in rolls]
    for card in cards:
        card.private = rolling.call.hidden  # asked for from a hidden roll's button
    cards[-1].controls, first.also = [rolling], others
    return first


def _card(roll: Roll, label: str) -> Card:
    found = exact.odds(roll)
    lines, drawn = wording.odds_lines(roll, found), bars(found.distribution, roll.target, MOST_BARS)
    tallest = max(drawn, key=lambda bar: bar.chance)
    shape = f"from {drawn[0].lowest} to {drawn[-1].highest}, tallest at {tallest.lowest}"
    alt = plain(f"Bar chart of the chance of each total, {shape}. {'. '.join(lines)}.")
    picture = File("odds.png", chart(drawn, has_target=roll.target is not None), alt)
    return Card(f"Odds of {roll}", [italic(label)] * bool(label) + lines, files=[picture])
