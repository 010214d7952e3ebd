"""What a roll is against, as in vs 15 or diff 7, and ladder words, as in 4dF Good vs Great."""

import re
from typing import NamedTuple

from rules import ladder
from rules.dice.draft import Cursor, Draft, lowered
from rules.dice.expression import Target
from rules.dice.faces import NO_FACES, Faces, compared
from rules.dice.formula import ADD, Computed, Formula
from rules.dice.pool import Pool
from rules.dice.scoring import kept_ranks
from rules.dice.spellings import (
    COMPARISON,
    COMPARISONS,
    DIFFICULTY,
    EDGE,
    FATE_LEVEL,
    LEVEL,
    VERSUS,
)
from rules.ladder import Level

_LEVEL_WORD = re.compile(rf"({LEVEL}|{FATE_LEVEL})(?: ?\(([-+]?[0-9]+)\))?")
_STARTING = re.compile(rf"(?:at |from )?(?={LEVEL}|{FATE_LEVEL}(?:$| ?\([-+]?[0-9]| {VERSUS}))")
_STEPS = re.compile(r"([-+]) ?([0-9]+)(?![0-9]| ?[d*/%])")
_NO_LABEL_FOLLOWS = re.compile(rf"$|[-+*/%;,#!<>=≥≤≠)}}\[(]|{EDGE}|{VERSUS}(?![a-z])")


def read_level(cursor: Cursor) -> int | None:
    """Read a ladder word as steps from Fair. In Fate's "Good (+3)", the number is what counts."""
    word = cursor.take(_LEVEL_WORD)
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


_WORD = rf"(?P<difficulty>{DIFFICULTY})|(?P<versus>{VERSUS})|(?P<comparison>{COMPARISON})"
_NUMBERED = re.compile(rf"(?:{_WORD})(?:(?<=[a-z]) ?[:=])? ?(?P<number>(?:[-+] ?)?[0-9]+)")
_LEVELLED = re.compile(rf"(?:{_WORD}) ?(?={LEVEL}|{FATE_LEVEL})")
_AFTER_A_NAME = re.compile(rf"(.+?)(?: (?:{VERSUS}|{DIFFICULTY})[:=]?| ?(?:>=|≥)) ?([0-9]{{1,4}})")
_ONES_SUBTRACT = re.compile(r"f1\b")

_D10 = 10  # games of d10 pools give each die a difficulty; most others give the total one


class Aim(NamedTuple):
    target: Target
    may_be_each_die: bool


def read_aim(cursor: Cursor, draft: Draft) -> Aim | None:
    """Read the target, if one is next. A difficulty for each die changes the draft instead."""
    if found := cursor.take(_NUMBERED):
        number = cursor.number(found, "number")
    elif draft.is_fudge and (found := cursor.take(_LEVELLED)):
        number = read_target(cursor) or 0
    else:
        return None
    if found["difficulty"] and _count_successes(cursor, draft, number, found.start()):
        return None
    comparison = COMPARISONS.get(found["comparison"], found["comparison"]) or ">="
    cursor.note_comparison(comparison, number)
    return Aim(Target(comparison, number), may_be_each_die=not found["versus"])


def _count_successes(cursor: Cursor, draft: Draft, difficulty: int, at: int) -> bool:
    if not 1 <= difficulty <= _D10:
        return False
    tens = [term for term in draft.terms if _is_plain_d10s(term)]
    if not tens:
        return False
    [pool, *_] = tens
    if len(draft.steps) > 1 or not isinstance(pool, Pool):
        if isinstance(pool, Pool) and pool.number == 1:
            return False
        why = (
            f"To count successes, put t{difficulty} right after the dice. "
            f"For the total, write vs {difficulty}."
        )
        raise cursor.stuck(why, at=at)
    pool = pool._replace(hits=compared(pool.values, ">=", difficulty))
    if difficulty > 1 and 1 in pool.values and cursor.take(_ONES_SUBTRACT):
        pool = pool._replace(misses=range(1, 2))
    else:
        cursor.notes.append("Add f1 if 1s subtract")
    draft.terms[0] = pool
    return True


def _is_plain_d10s(term: object) -> bool:
    pool = term.pool if isinstance(term, Computed) else term
    if not isinstance(pool, Pool):
        return False
    return pool.sides == _D10 and not (pool.keeps or pool.hits or pool.is_bounded)


def also_counts(formula: Formula, aim: Aim | None) -> Faces:
    """Return the faces that would succeed if, as in 5d10>=7, the target could mean each die."""
    term = formula.only_term
    if aim is None or not aim.may_be_each_die or term is None or term.fudge or term.hits:
        return NO_FACES
    scored = term.pool if isinstance(term, Computed) else term
    if len(kept_ranks(scored.keeps, scored.number)) == 1 or aim.target.number > scored.values[-1]:
        return NO_FACES
    return compared(scored.values, *aim.target)


def name_and_target(typed: str) -> tuple[str, int | None]:
    """Split "Fence vs 10" into the name and the target, which is None if there is none."""
    found = _AFTER_A_NAME.fullmatch(lowered(typed))
    return (typed[: found.end(1)], int(found[2])) if found else (typed, None)
