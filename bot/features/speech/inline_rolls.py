"""Making the rolls that stand in a speech, from dice, a macro or the speaker's sheet."""

from typing import Any, NamedTuple

from bot.cards.card import Action, Card
from bot.cards.markup import BOLD, command, small_lines
from bot.cards.words import dotted
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import run
from bot.features.dice.actions import RollDice
from bot.features.dice.handlers import understood
from bot.features.dice.views.reading import outcome
from bot.features.dice.views.working import heading, working
from bot.features.journal import pages
from bot.features.speech import brackets
from bot.features.speech.speakers import Speaker
from bot.features.speech.state import InlineRoll
from rules.dice.notation import parse
from rules.dice.rolling import roll_all
from rules.random_tables import is_dice
from rules.refusal import Refusal
from rules.text import clip

_MOST_RESULTS, _MOST_FACES = 6, 12


class Made(NamedTuple):
    rolls: tuple[InlineRoll, ...]
    links: tuple[str, ...]  # titles of pages
    following: list[Card]  # cards that must follow the speech


def roll_all_in(context: Context, speaker: Speaker, text: str, *, whispered: bool) -> Made:
    """Roll what a text has in brackets. What is no roll, but a page's title, is a link instead."""
    rolls, links, following = list[InlineRoll](), list[str](), list[Card]()
    for typed in brackets.bracketed(text):
        try:
            if (action := _meant(context, speaker, typed)) is None:
                links.append(typed)
            elif isinstance(action, RollDice):
                rolls.append(_dice(context, typed, action))
            elif speaker.hero and not whispered:
                roll, cards = _from_sheet(context, speaker.hero, typed, action)
                rolls.append(roll)
                following += cards
            else:
                raise Refusal(
                    "A roll from a sheet is told to the table under its character's name. Make it"
                    f" with {command('roll')}, or give dice here."
                )
        except Refusal as refusal:
            raise Refusal(f"[[{clip(typed, 60)}]]: {refusal}") from None
    if len(rolls) > brackets.MOST_ROLLS:
        raise Refusal(
            f"A speech can hold {brackets.MOST_ROLLS} rolls at most; that one has {len(rolls)}."
        )
    return Made(tuple(rolls), tuple(links), following)


def _meant(context: Context, speaker: Speaker, typed: str) -> Action | None:
    """Return the roll that was meant, or None for a page. Dice and sheets win a clash."""
    try:
        action = understood(context, typed, speaker=speaker.hero or speaker.disguised)
    except Refusal:
        if pages.titled(context, typed):
            return None
        raise
    if isinstance(action, RollDice) and not is_dice(action.dice) and pages.titled(context, typed):
        return None  # a title can begin with a number
    return action


def _from_sheet(
    context: Context, hero: Character[Any], typed: str, action: Action
) -> tuple[InlineRoll, list[Card]]:
    earlier_throws = context.throws
    card = run(context, action)
    if not (isinstance(card, Card) and context.throws > earlier_throws):
        raise Refusal(f"That roll needs a choice first. Make it with {command('roll')}.")
    if card.is_private:
        return InlineRoll(typed=typed, result="a roll in private", working=()), [card]
    lines = [*card.lines, small_lines(card.footnote)]
    result = card.title.replace(BOLD, "").removeprefix(f"{hero.name} rolls ")
    return InlineRoll(typed=typed, result=result, working=tuple(filter(None, lines))), [*card.also]


def _dice(context: Context, typed: str, action: RollDice) -> InlineRoll:
    expression = parse(action.dice)
    if len(expression.with_repeats) > _MOST_RESULTS:
        raise Refusal(f"That gives over {_MOST_RESULTS} results. Make it with {command('roll')}.")
    results = roll_all(expression, context)
    context.count_as_roll()
    outcomes = ", ".join(map(outcome, results))
    label = dotted([action.name, expression.label])
    return InlineRoll(
        typed=typed,
        result=f"{label}: {outcomes}" if label else outcomes,
        working=tuple(f"{heading(each.roll)}: {working(each, _MOST_FACES)}" for each in results),
    )
