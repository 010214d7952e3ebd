"""Rolling dice notation, and asking for its odds."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import pages
from bot.cards.card import Accent, Button, Card, Heavy
from bot.cards.markup import italic, member, small
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.features.dice.actions import RollDice, ShowOdds
from bot.features.dice.handlers.saved import resolve
from bot.features.dice.views import wording
from bot.features.dice.views.odds import odds_of
from rules.dice.notation import parse
from rules.dice.odds import MOST_SECONDS, seconds_for
from rules.dice.rolling import Result, roll_all

_FEWER_FACES = (200, 100, 50, 20, 10, 5, 2, 0)  # for each pool


@handles(RollDice)
def roll(context: Context, action: RollDice) -> Card:
    """Again holds a macro's dice and its name, so that it rolls the same for anyone."""
    dice = action.dice
    name = action.name
    if not name:
        dice, name = resolve(context, dice)
    expression = parse(dice)
    results = roll_all(expression, context)
    context.rolled = True  # so that a hidden sum with no dice in it is hidden too

    label = (
        f"{name} · {expression.label}" if name and expression.label else name or expression.label
    )
    lines = _fitted([italic(label)] if label else [], results, wording.reading(expression.rolls))
    controls = [Button("Again", RollDice(dice=dice, name=name))]
    card = Card(f"{member(context.user)} {_title(results)}", lines, controls=controls)
    only = expression.rolls[0]
    if len(expression.rolls) == 1 and only.target:
        card.footnote = wording.chance_of_success(only)
        if not card.footnote and seconds_for(only) <= MOST_SECONDS:
            controls.append(Button("Odds", ShowOdds(dice=dice)))
    if len(results) == 1:
        card.accent = _accent(results[0])
    return card


@handles(ShowOdds, read_only=True)
def odds(context: Context, action: ShowOdds) -> Heavy:
    dice = action.dice
    dice, name = resolve(context, dice)
    rolling = Button("Roll it", replace(RollDice(dice=dice, name=name), hidden=context.hidden))
    return odds_of(parse(dice), name, rolling)


def _title(results: Sequence[Result]) -> str:
    if len(results) == 1:
        return f"rolls {wording.outcome(results[0])}"
    totals = ", ".join([wording.number(result.total) for result in results])
    return f"rolls {totals}" if len(totals) <= 100 else f"makes {len(results)} rolls"


def _accent(result: Result) -> Accent:
    if result.roll.target and not result.roll.also_counts:
        return Accent.SUCCESS if result.success else Accent.FAILURE
    return Accent.FAILURE if result.botched else Accent.PLAIN


def _fitted(before: list[str], results: Sequence[Result], after: Sequence[str]) -> list[str]:
    """The lines with every face, or else with as many as one message has room for."""
    faces = sum([len(thrown.faces) for result in results for thrown in result.thrown])
    if faces * 2 < pages.ROOM:
        lines = [*before, *wording.roll_lines(results), *after]
        if pages.fits(lines):
            return lines
    after = [*after, small("Too many faces to show. The totals count them all.")]
    for most in _FEWER_FACES:
        lines = [*before, *wording.roll_lines(results, most), *after]
        if pages.fits(lines):
            break
    return lines
