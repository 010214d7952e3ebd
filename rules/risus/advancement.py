"""Advancement: a cliché that has been used gains a die when all of its dice come up even."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.risus.sheet import MOST_CLICHES, Cliche, Sheet
from rules.text import fold, tidy

HIGHEST = 6


class Attempt(NamedTuple):
    cliche: Cliche  # as it was
    faces: list[int]

    @property
    def gained(self) -> bool:
        return all(face % 2 == 0 for face in self.faces)

    @property
    def chance(self) -> Fraction:
        return Fraction(1, 2 ** len(self.faces))


def end_of_adventure(sheet: Sheet, dice: Dice) -> tuple[Sheet, list[Attempt]]:
    if sheet.advanced:
        raise Refusal("This adventure's advancement is rolled. The GM refreshes it for the next.")
    due = [cliche for cliche in sheet.cliches if cliche.tested and cliche.full < HIGHEST]
    if not due:
        raise Refusal(f"No cliché under {HIGHEST} dice has been rolled since the last advancement.")
    fresh = [cliche.but(tested=False, just_advanced=False) for cliche in sheet.cliches]
    return _attempt(sheet.but(cliches=fresh, advanced=True), due, dice)


def extra_roll(sheet: Sheet, cliche: Cliche, dice: Dice) -> tuple[Sheet, list[Attempt]]:
    """Make one extra advancement roll, which the GM has granted during an adventure."""
    require_room(cliche)
    return _attempt(sheet, [cliche], dice)


def require_room(cliche: Cliche) -> None:
    if cliche.full >= HIGHEST:
        raise Refusal(f"{cliche.name} cannot advance: {HIGHEST} dice is the most.")


def branch_out(sheet: Sheet, cliche: Cliche, name: str) -> Sheet:
    """Start a new cliché with the die that another has just gained."""
    name = tidy(name, "A cliché")
    if not cliche.just_advanced or cliche.full == 1:
        raise Refusal(f"The die that {cliche.name} gained has been used or moved already.")
    if any(fold(name) == fold(each.name) for each in sheet.cliches):
        raise Refusal(f"{name} is on the sheet already. Name a new cliché.")
    if len(sheet.cliches) == MOST_CLICHES:
        raise Refusal(f"A character can have {MOST_CLICHES} clichés at most.")
    back = cliche.but(full=cliche.full - 1, dice=max(cliche.dice - 1, 0), just_advanced=False)
    moved = sheet.with_cliche(back, blood=0)
    cliches = [*moved.cliches, Cliche(name=name, full=1, dice=1)]
    return moved.but(cliches=cliches, blood=min(sheet.blood, moved.blood_cap))


def _attempt(sheet: Sheet, due: Sequence[Cliche], dice: Dice) -> tuple[Sheet, list[Attempt]]:
    attempts = [Attempt(cliche, dice.roll(cliche.full, 6)) for cliche in due]  # as if unhurt
    for attempt in attempts:
        if attempt.gained and (old := sheet.named(attempt.cliche.name)):
            sheet = sheet.with_cliche(
                old.but(full=old.full + 1, dice=old.dice + 1, just_advanced=True)
            )
    return sheet, attempts
