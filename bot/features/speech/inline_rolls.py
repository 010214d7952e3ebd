"""Making the rolls that stand in a speech, from dice, a macro or the speaker's sheet."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from bot.cards.card import Action, Card
from bot.cards.markup import BOLD, command, small_lines
from bot.cards.words import dotted
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import run
from bot.engine.play.games import game_of, sheet_in_play
from bot.features.dice.actions import RollDice
from bot.features.dice.handlers import action_for, nearly_named, understood
from bot.features.dice.views.reading import outcome
from bot.features.dice.views.working import heading, working
from bot.features.journal import pages
from bot.features.speech import brackets
from bot.features.speech.speakers import Speaker
from bot.features.speech.state import InlineRoll
from rules.dice.notation import parse
from rules.dice.rolling import roll_all
from rules.model import Model
from rules.random_tables import is_dice
from rules.refusal import Refusal
from rules.text import clip

_MOST_RESULTS, _MOST_FACES = 6, 12
_DICE_OR_TARGET = re.compile(r"(?i)(?<![a-z])d[0-9f%]|(?:\bvs\.?| -|[+<>=]) ?[0-9]")


class Made(NamedTuple):
    rolls: tuple[InlineRoll, ...]
    links: tuple[str, ...]  # titles of pages
    unknown: list[str]  # those of them that are no page which the speaker may read
    following: list[Card]  # cards that must follow the speech


def only_roller(context: Context, text: str) -> str | None:
    """Return the ref of the caller's character here, if just one has the rolls in a text."""
    bracketed = [typed for typed in brackets.bracketed(text) if not is_dice(typed)]
    own = characters.mine(context, Model) if bracketed else []
    has: dict[str, set[str]] = {hero.ref: set() for hero in own if hero.table_id == context.here}
    for hero in (each for each in own if each.ref in has and len(has) > 1):
        for typed in bracketed:
            with suppress(Refusal):
                if action_for(context, typed.partition(" #")[0], hero):
                    has[hero.ref].add(typed)
    wanted = set[str]().union(*has.values())
    able = [ref for ref, rolls in has.items() if wanted and rolls == wanted]
    return able[0] if len(able) == 1 else None


def roll_all_in(context: Context, speaker: Speaker, text: str, *, whispered: bool) -> Made:
    """Roll what a text has in brackets. What is no roll is taken as the title of a page."""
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
    unknown = [title for title in dict.fromkeys(links) if not pages.titled(context, title)]
    return Made(tuple(rolls), tuple(links), unknown, following)


def _meant(context: Context, speaker: Speaker, typed: str) -> Action | None:
    """Return the roll that was meant, or None for a title. Dice and sheets win a clash.

    What is plainly a slip in a roll is refused, since no edit could make that roll later.
    """
    hero = speaker.hero or speaker.disguised
    try:
        action = understood(context, typed, speaker=hero)
        if isinstance(action, RollDice):
            parse(action.dice)
    except Refusal:
        lost = game_of(hero).applies_to(sheet_in_play(hero)) if hero and hero.unable else []
        is_a_slip = _DICE_OR_TARGET.search(typed) or nearly_named(context, typed, hero, lost)
        if is_a_slip and not pages.titled(context, typed):
            raise
        return None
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
