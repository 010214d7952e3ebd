"""A roll in words: its total and verdict, and small print wherever its reading is in doubt."""

from collections.abc import Iterator
from functools import lru_cache

from bot.cards.markup import small
from bot.cards.words import signed
from rules import ladder
from rules.dice.expression import Roll, Target
from rules.dice.faces import Faces, as_comparison
from rules.dice.formula import DIVIDE, ROUNDINGS, Computed, Group, Term
from rules.dice.fudge import Edge
from rules.dice.pool import Pool
from rules.dice.rolling import Result
from rules.text import clip, count, count_dice, upper_first

_AIMS = {
    ">=": "{} or more",
    ">": "over {}",
    "<=": "{} or less",
    "<": "under {}",
    "=": "exactly {}",
    "<>": "anything but {}",
}
_LADDER_AIMS = _AIMS | {
    ">=": "{} or better",
    ">": "better than {}",
    "<=": "{} or worse",
    "<": "worse than {}",
}


def number(value: int) -> str:
    return str(value) if value >= 0 else signed(value)


def level(roll: Roll, total: int) -> str:
    return ladder.word(total) if roll.is_fudge else number(total)


def span(roll: Roll, low: int, high: int) -> str:
    return level(roll, low) if low == high else f"{level(roll, low)} to {level(roll, high)}"


def aim(roll: Roll, target: Target) -> str:
    aims = _LADDER_AIMS if roll.is_fudge else _AIMS
    return aims[target.comparison].format(level(roll, target.number))


def which(faces: Faces, among: range) -> str:
    """Some faces in words: "8 or more"."""
    comparison, face = as_comparison(faces, among)
    return number(face) if comparison == "=" else _AIMS[comparison].format(number(face))


def total_of(roll: Roll, total: int) -> str:
    """A total in the roll's own terms: 14, "Great (+2)" or "3 successes"."""
    if roll.is_fudge:
        return f"{ladder.word(total)} ({signed(total) if total else 0})"
    if roll.counts_successes:
        return f"{number(total)} {'success' if total == 1 else 'successes'}"
    return number(total)


def outcome(result: Result) -> str:
    """The total and how it went: "15 against 12: success"."""
    roll = result.roll
    text = total_of(roll, result.total)
    if target := roll.target:
        if roll.also_counts:
            return _both_readings(result, target)
        if target.comparison == ">=":
            text += f" against {level(roll, target.number)}"
        else:
            text += f", needing {aim(roll, target)}"
        text += ": success" if result.success else ": failure"
    return f"{text} (botch)" if roll.can_botch and result.botched else text


def _both_readings(result: Result, target: Target) -> str:
    roll = result.roll
    if target.comparison == ">=":
        verdict = f"{'meets' if result.success else 'misses'} {number(target.number)}"
    else:
        verdict = aim(roll, target) if result.success else f"not {aim(roll, target)}"
    term = roll.formula.terms[0]
    if target.comparison in (">", ">="):
        at = f"{number(target.least)}+"
    else:
        at = which(roll.also_counts, term.values)
    showing = result.showing(roll.also_counts)
    passing = count(showing, "roll") if isinstance(term, Group) else count_dice(showing)
    return f"{passing} at {at}; total {number(result.total)}, {verdict}"


_EDGES = {
    Edge.ADVANTAGE: "advantage ignores one minus",
    Edge.DISADVANTAGE: "disadvantage ignores one plus",
}
_LIMIT = 400


@lru_cache(maxsize=2048)
def reading(rolls: tuple[Roll, ...]) -> tuple[str, ...]:
    formulas = [formula for roll in rolls for formula in roll.formula.formulas()]
    terms = [term for formula in formulas for term in formula.terms]
    lone = terms[0] if len(rolls) == 1 == len(rolls[0].formula.terms) else None
    told = [
        upper_first(steps) if term is lone else f"{term}: {steps}"
        for term in terms
        if (steps := "; ".join(_steps(term)))
    ]
    notes = [note for roll in rolls for note in _notes(roll)]
    if any(DIVIDE in formula.steps for formula in formulas):
        notes.append("Division rounds down")
    if any(ROUNDINGS["round"] in formula.steps for formula in formulas):
        notes.append("round takes a half up")
    return tuple(small(clip(" · ".join(dict.fromkeys(s)), _LIMIT)) for s in (told, notes) if s)


def _steps(term: Term) -> Iterator[str]:
    scored = term.pool if isinstance(term, Computed) else term
    if isinstance(scored, Pool):
        yield from _throwing(scored)
    if scored.keeps:
        yield ", then ".join(
            f"{'drop' if drops else 'keep'} {'highest' if highest else 'lowest'} {number}"
            for drops, highest, number in scored.keeps
        )
    if scored.hits:
        counts = f"{which(scored.hits, scored.values)} counts"
        if scored.misses == range(1, 2):
            counts += ", 1s subtract"
        elif scored.misses:
            counts += f", {which(scored.misses, scored.values)} subtracts"
        yield counts


def _throwing(pool: Pool) -> Iterator[str]:
    if pool.reroll:
        how = "until clear" if pool.until_clear else "once"
        yield f"reroll {which(pool.reroll, pool.faces)} {how}"
    if pool.explode:
        explode = f"explode on {which(pool.explode, pool.faces)}"
        if pool.compounds:
            explode += ", adding to the same die"
        if pool.penetrates:
            explode += ", 1 less for each extra die"
        yield explode
    if pool.least is not None:
        yield f"each die is at least {pool.least}"
    if pool.greatest is not None:
        yield f"each die is at most {pool.greatest}"
    if pool.edge:
        yield _EDGES[pool.edge]


def _notes(roll: Roll) -> Iterator[str]:
    if not roll.formula.terms:
        yield "No dice were rolled. For a die, write d20"
    if roll.target and roll.also_counts:
        yield _both_spellings(roll, roll.target)
    yield from roll.notes


def _both_spellings(roll: Roll, target: Target) -> str:
    term, (comparison, number) = roll.formula, target
    if comparison in (">", ">="):
        counting, total = f"{term}t{target.least}", f"{term} vs {target.least}"
    else:
        counting, total = f"{term}t{comparison}{number}", f"{term}+0 {comparison} {number}"
    return f"Write {counting} to count dice, or {total} for the total"
