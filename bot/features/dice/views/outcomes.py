"""Totals and verdicts in words. Fudge dice speak in the ladder's."""

from bot.cards.words import signed
from rules import ladder
from rules.dice.expression import Roll, Target
from rules.dice.faces import Faces, as_comparison
from rules.dice.formula import Group
from rules.dice.rolling import Result
from rules.text import count, count_dice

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
