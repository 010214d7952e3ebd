"""What a roll is against: vs 15, >= 7, diff 7 or vs Good."""

import re
from typing import NamedTuple

from rules.dice import levels
from rules.dice.cursor import Cursor, lowered
from rules.dice.draft import Draft
from rules.dice.expression import Target
from rules.dice.faces import NO_FACES, Faces, compared
from rules.dice.formula import Computed, Formula
from rules.dice.pool import Pool
from rules.dice.scoring import kept_ranks
from rules.dice.spellings import COMPARISON, COMPARISONS, DIFFICULTY, FATE_LEVEL, LEVEL, VERSUS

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
        number = levels.read_target(cursor) or 0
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
