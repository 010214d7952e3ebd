"""The wound track: how harm marks it, what that costs, and how it heals."""

import re

from rules.fudge.effects import Kind
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Wound
from rules.refusal import Refusal
from rules.spans import DAY
from rules.text import fold

LEAST_HARM = {
    Wound.SCRATCH: 1,
    Wound.HURT: 3,
    Wound.VERY_HURT: 5,
    Wound.INCAPACITATED: 7,
    Wound.NEAR_DEATH: 9,
}
PENALTIES = {Wound.HURT: -1, Wound.VERY_HURT: -2}
DOWN = (Wound.INCAPACITATED, Wound.NEAR_DEATH)
SCRATCH_BOXES = 3  # every other wound has one
REST_FOR_A_LEVEL = 7 * DAY

# The harm that an Attack with each weapon suggests, and what each armour takes off.
WEAPONS = {"Knife": 2, "Club": 2, "Sword": 3, "Bow": 3, "Pistol": 4, "Rifle": 5}
ARMOUR = {"Leather armour": 1, "Mail": 2, "Plate armour": 3}
MOST_WEAPON_HARM, MOST_ARMOUR = 9, 4

_TRACK = list(Wound)


def wound_for(amount: int) -> Wound:
    if amount < 1:
        raise Refusal("Harm is 1 or more.")
    return next(wound for wound in reversed(_TRACK) if amount >= LEAST_HARM[wound])


def boxes(sheet: Sheet, wound: Wound) -> int:
    if wound is Wound.SCRATCH:
        return SCRATCH_BOXES + len(sheet.stunts_with(Kind.SCRATCH_BOX))
    return 1


def worst(sheet: Sheet) -> Wound | None:
    return max(sheet.wounds, key=LEAST_HARM.__getitem__, default=None)


def penalty(sheet: Sheet) -> int:
    """Return what wounds add to every roll: 0 or less. Only the worst wound counts."""
    wound = worst(sheet)
    if wound is None:
        return 0
    return min(0, PENALTIES.get(wound, 0) + len(sheet.stunts_with(Kind.LESS_PENALTY)))


def unable(sheet: Sheet) -> str:
    wound = worst(sheet)
    return wound.lower() if wound and wound in DOWN else ""


def take(sheet: Sheet, amount: int) -> tuple[Sheet, Wound | None]:
    """Mark a wound, or the next worse with a free box. Return the sheet and that wound, if any."""
    marked = _first_free(sheet, _TRACK[_TRACK.index(wound_for(amount)) :])
    if marked is None:
        return sheet, None
    rested = sheet.rested if marked is Wound.SCRATCH else 0
    return sheet.but(wounds=(*sheet.wounds, marked), rested=rested), marked


def through_armour(amount: int, armour: int) -> int:
    return max(0, amount - armour)


def read_weapon(typed: str) -> str:
    """Return a weapon's typed damage as an item stores it, such as "3 harm", or refuse it."""
    number = re.fullmatch(r"\+? ?([1-9])(?: ?harm)?", fold(typed))
    if number is None:
        raise Refusal(
            f"A Fudge weapon's damage is the harm that it deals: 1 to {MOST_WEAPON_HARM}."
        )
    return f"{number[1]} harm"


def weapon_harm(damage: str) -> int:
    return int(read_weapon(damage).split()[0])


def heal(sheet: Sheet, name: str) -> Sheet:
    """Move the worst wound down to the next free box, or remove it if there is none."""
    wound = worst(sheet)
    if wound is None:
        raise Refusal(f"{name} has no wound to heal.")
    lighter = _first_free(sheet, _TRACK[: _TRACK.index(wound)][::-1])
    sheet = unmark(sheet, wound)
    return sheet.but(wounds=(*sheet.wounds, lighter)) if lighter else sheet


def unmark(sheet: Sheet, wound: Wound) -> Sheet:
    wounds = list(sheet.wounds)
    if wound in wounds:
        wounds.remove(wound)
    return sheet.but(wounds=tuple(wounds))


def heal_fully(sheet: Sheet) -> Sheet:
    return sheet.but(wounds=(), rested=0)


def rest(sheet: Sheet, minutes: int, *, overnight: bool) -> Sheet:
    """Heal a level for each week, and every Scratch `overnight`. Near Death does not heal."""
    if worst(sheet) in (None, Wound.NEAR_DEATH):
        return sheet
    levels, rested = divmod(sheet.rested + minutes, REST_FOR_A_LEVEL)
    while levels and worst(sheet) not in (None, Wound.SCRATCH):
        sheet, levels = heal(sheet, ""), levels - 1
    serious = tuple(wound for wound in sheet.wounds if wound is not Wound.SCRATCH)
    return sheet.but(wounds=serious if overnight else sheet.wounds, rested=rested if serious else 0)


def _first_free(sheet: Sheet, levels: list[Wound]) -> Wound | None:
    return next((each for each in levels if sheet.wounds.count(each) < boxes(sheet, each)), None)
