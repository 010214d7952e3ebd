"""Ladder words in a roll of Fudge dice: 4dF Good vs Great."""

import re

from rules import ladder
from rules.dice.cursor import Cursor
from rules.dice.draft import Draft
from rules.dice.formula import ADD
from rules.dice.spellings import EDGE, FATE_LEVEL, LEVEL, VERSUS
from rules.ladder import Level

_WORD = re.compile(rf"({LEVEL}|{FATE_LEVEL})(?: ?\(([-+]?[0-9]+)\))?")
_STARTING = re.compile(rf"(?:at |from )?(?={LEVEL}|{FATE_LEVEL}(?:$| ?\([-+]?[0-9]| {VERSUS}))")
_STEPS = re.compile(r"([-+]) ?([0-9]+)(?![0-9]| ?[d*/%])")
_NO_LABEL_FOLLOWS = re.compile(rf"$|[-+*/%;,#!<>=≥≤≠)}}\[(]|{EDGE}|{VERSUS}(?![a-z])")


def read_level(cursor: Cursor) -> int | None:
    """Read a ladder word as steps from Fair. In Fate's "Good (+3)", the number is what counts."""
    word = cursor.take(_WORD)
    if word is None:
        return None
    name, level = word[1].title(), Level.__members__.get(word[1].upper())
    if not cursor.sees(_NO_LABEL_FOLLOWS):  # such as "vs Great Dragon"
        why = "Put # where the label begins: 4dF vs Good # a climb."
        raise cursor.stuck(why, at=word.start())
    if word[2] is None:
        if level is None:
            why = f"{name} is not on the Fudge ladder, Terrible to Superb. Write it as a number."
            raise cursor.stuck(why, at=word.start())
        return int(level)
    steps = cursor.number(word, 2)
    if steps != level:
        cursor.notes.append(f"{name} ({word[2]}) is read by its number: {ladder.word(steps)}")
    return steps


def read_target(cursor: Cursor) -> int | None:
    """A ladder word, with any steps past it: Superb+1."""
    level = read_level(cursor)
    if level is not None and (steps := cursor.take(_STEPS)):
        return level + cursor.number(steps)
    return level


def read_operand(cursor: Cursor, draft: Draft) -> bool:
    at = cursor.at
    level = read_level(cursor)
    if level is None:
        return False
    draft.level_at = at
    draft.add_number(level, ladder.word(level) if level == ladder.clamp(level) else str(level))
    return True


def read_start(cursor: Cursor, draft: Draft) -> None:
    """In 4dF Good, the word is added to the dice, and so is any number after it."""
    if not (draft.is_fudge and (start := cursor.take(_STARTING))):
        return
    if len(draft.steps) > 1:  # in 4dF+3 Good, Good may only be Fate's name for the +3
        why = "Put + before that word to add it as well, or # if it is a label."
        raise cursor.stuck(why, at=start.end())
    draft.shape += " + "
    read_operand(cursor, draft)
    draft.steps.append(ADD)
    while steps := cursor.take(_STEPS):
        draft.add_number(cursor.number(steps), f" {steps[1]} {int(steps[2])}")
        draft.steps.append(ADD)
