"""Aid and hindrance, which wait on a sheet until its next roll."""

from collections.abc import Callable

from rules.fudge.effects import Kind
from rules.fudge.house_rules import AidRule
from rules.fudge.outcomes import OUTCOMES, Outcome
from rules.fudge.sheet import LastStunt, Sheet
from rules.modifiers import Edge, Modifier

# What each is worth, under each house rule: an edge, or so many levels.
AID: dict[AidRule, Edge | int] = {"advantage": "advantage", "numeric": +1}
HINDRANCE: dict[AidRule, Edge | int] = {"advantage": "disadvantage", "numeric": -2}


def takes_effect(roll: LastStunt) -> bool:
    """Whether the roll was an Aid that reaches its target: a full or a partial success."""
    return roll.other is not None and OUTCOMES[roll.result] is not Outcome.FAILURE


def receive(sheet: Sheet, helper: str, *, hinder: bool) -> Sheet:
    """Mark the sheet as aided or hindered by the ref `helper`. An earlier helper is kept."""
    if hinder:
        return sheet.but(hindered_by=sheet.hindered_by or helper)
    return sheet.but(aided_by=sheet.aided_by or helper)


def waiting(sheet: Sheet, rule: AidRule, name_of: Callable[[str], str]) -> list[Modifier]:
    modifiers = []
    if sheet.aided_by:
        modifiers.append(Modifier(f"{name_of(sheet.aided_by)}'s aid", AID[rule]))
    if sheet.hindered_by:
        modifiers.append(Modifier(f"{name_of(sheet.hindered_by)}'s hindrance", HINDRANCE[rule]))
    return modifiers


def reaches_another(sheet: Sheet) -> bool:
    """Whether the last roll was an Aid that a stunt can still bring to a second ally."""
    last = sheet.last_roll
    if not isinstance(last, LastStunt) or last.hinder or last.reached_two:
        return False
    return takes_effect(last) and bool(sheet.stunts_with(Kind.SECOND_ALLY))
