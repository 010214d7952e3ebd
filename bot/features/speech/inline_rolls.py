"""Making a roll that stands in a speech, from dice, a macro or the speaker's sheet."""

from typing import Any

from bot.cards.card import Card
from bot.cards.markup import BOLD, command, small
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import run
from bot.features.dice.actions import RollDice
from bot.features.dice.handlers import understood
from bot.features.dice.views.reading import outcome
from bot.features.dice.views.working import heading, working
from bot.features.speech.state import InlineRoll
from rules.dice.notation import parse
from rules.dice.rolling import roll_all
from rules.refusal import Refusal
from rules.text import clip

_MOST_RESULTS, _MOST_FACES = 6, 12


def roll(context: Context, hero: Character[Any], typed: str) -> tuple[InlineRoll, list[Card]]:
    """The roll, and any cards that must follow the speech."""
    try:
        action = understood(context, typed, speaker=hero)
        if isinstance(action, RollDice):
            return _dice(context, typed, action), []
        earlier_throws = context.throws
        card = run(context, action)
        if not (isinstance(card, Card) and context.throws > earlier_throws):
            raise Refusal(f"That roll needs a choice first. Make it with {command('roll')}.")
    except Refusal as refusal:
        raise Refusal(f"[[{clip(typed, 60)}]]: {refusal}") from None
    if card.is_private:
        return InlineRoll(typed=typed, result="a roll in private", working=()), [card]
    lines = [*card.lines, *map(small, card.footnote.splitlines())]
    result = card.title.replace(BOLD, "").removeprefix(f"{hero.name} rolls ")
    return InlineRoll(typed=typed, result=result, working=tuple(filter(None, lines))), [*card.also]


def _dice(context: Context, typed: str, action: RollDice) -> InlineRoll:
    expression = parse(action.dice)
    if len(expression.with_repeats) > _MOST_RESULTS:
        raise Refusal(f"That gives over {_MOST_RESULTS} results. Make it with {command('roll')}.")
    results = roll_all(expression, context)
    context.count_as_roll()
    outcomes = ", ".join(map(outcome, results))
    return InlineRoll(
        typed=typed,
        result=f"{action.name}: {outcomes}" if action.name else outcomes,
        working=tuple(f"{heading(each.roll)}: {working(each, _MOST_FACES)}" for each in results),
    )
