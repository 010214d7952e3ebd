"""Fudge points: the GM grants them, and one shifts the last roll a level up."""

from rules.fudge import scale
from rules.fudge.outcomes import OUTCOMES, Outcome
from rules.fudge.sheet import MOST_GRANTED, LastScale, LastStunt, Sheet
from rules.ladder import Level
from rules.refusal import Refusal
from rules.text import count


def grant(sheet: Sheet, name: str, amount: int) -> Sheet:
    return sheet.but(fudge_points=granted(name, sheet.fudge_points, amount, "Fudge point"))


def granted(name: str, held: int, amount: int, what: str) -> int:
    """Return `held + amount`, or refuse if that is too few or too many points or advances."""
    if not 0 <= held + amount <= MOST_GRANTED:
        raise Refusal(f"{name} has {count(held, what)}, and must end up with 0 to {MOST_GRANTED}.")
    return held + amount


def spend(sheet: Sheet, name: str) -> Sheet:
    if not sheet.fudge_points:
        raise Refusal(f"{name} has no Fudge points. The GM grants them.")
    return sheet.but(fudge_points=sheet.fudge_points - 1)


def obstacle(last: LastStunt | LastScale) -> str:
    """Return why a point cannot be spent on this roll, or an empty string if it can."""
    if last.shifted:
        return "A Fudge point has already been spent on that roll, and a roll takes only one."
    if isinstance(last, LastStunt) and last.result is Level.SUPERB:
        return "That roll is already Superb, the top of the ladder."
    if isinstance(last, LastScale) and last.settled and last.total >= last.against:
        return "That roll could not be lost, so it needs no Fudge point."
    return ""


def shift(last: LastStunt | LastScale) -> LastStunt | LastScale:
    """Return the roll one level better. A Scale roll that no dice could change keeps its total."""
    if reason := obstacle(last):
        raise Refusal(reason)
    if isinstance(last, LastStunt):
        return last.but(result=Level(last.result + 1), shifted=True)
    return last.but(total=last.total if last.settled else last.total + 1, shifted=True)


def rival_shifted(sheet: Sheet, theirs: LastScale) -> Sheet:
    """Return the sheet of one side of a contest, after the other side has spent a point on it."""
    last = sheet.last_roll
    return sheet.but(last_roll=last.but(against=theirs.total)) if last else sheet


def changes_the_outcome(last: LastStunt | LastScale) -> bool:
    """Whether a point would make the roll end in another way, and not only by another margin."""
    return not obstacle(last) and _outcome(shift(last)) is not _outcome(last)


def _outcome(roll: LastStunt | LastScale) -> Outcome | scale.Verdict:
    return OUTCOMES[roll.result] if isinstance(roll, LastStunt) else scale.verdict(roll)
