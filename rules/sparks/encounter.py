"""An encounter: initiative, dodges in a round, and what a Clank does by itself."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import Field

from rules.dice.source import Dice
from rules.sparks import d10, purposes
from rules.sparks.machine import Machine
from rules.sparks.sheet import Sheet
from rules.turn_order import TurnOrder


class Encounter(TurnOrder):
    acted: bool = False  # whoever is up has done their deed
    machines_used: tuple[str, ...] = ()  # in this turn, by hand or as Clanks
    dodges: dict[str, int] = Field(default_factory=dict)  # in this round, by ref
    aims: dict[str, str] = Field(default_factory=dict)  # whom each last attacked
    weapons: dict[str, str] = Field(default_factory=dict)  # the ordinary one that each last used


class Plan(NamedTuple):
    effect: int  # its place in the design
    target: str


def initiative(sheet: Sheet, dice: Dice, bonus: int = 0) -> tuple[int, int]:
    """A d10 + Dexterity + Wits, once for the encounter; and that rating, which breaks ties."""
    rating = sheet.rating("Dexterity") + sheet.rating("Wits")
    [face] = dice.roll(1, d10.SIDES)
    return face + rating + bonus, rating


def dodged(encounter: Encounter, ref: str) -> Encounter:
    return encounter.but(dodges=encounter.dodges | {ref: encounter.dodges.get(ref, 0) + 1})


def most_hurt(sheets: Mapping[str, Sheet]) -> str:
    return max(sheets, key=lambda ref: sheets[ref].wounds.total / sheets[ref].wounds.boxes)


def clank_plan(
    encounter: Encounter, owner: str, clank: Machine, sheets: Mapping[str, Sheet]
) -> Plan | None:
    """It uses the first of its Effects that has work to do.

    A weapon follows its Spark's last attack, or else takes the most hurt foe. Healing goes to the
    most hurt ally, and a shield to the first who has none, its Spark before the others.
    """
    allies = {ref: sheets[ref] for ref in (owner, *encounter.allies(owner)) if ref in sheets}
    foes = {
        ref: sheets[ref]
        for ref in encounter.opponents(owner)
        if ref in sheets and not sheets[ref].wounds.incapacitated
    }
    for at, effect in enumerate(clank.design.effects):
        if effect.purpose == "weapon" and foes:
            followed = encounter.aims.get(owner, "")
            return Plan(at, followed if followed in foes else most_hurt(foes))
        if effect.purpose == "healing":
            patients = allies if effect.heals_others else {owner: sheets[owner]}
            if hurt := {r: s for r, s in patients.items() if purposes.can_heal(effect, s)}:
                return Plan(at, most_hurt(hurt))
        if effect.purpose == "shield":
            for ref, sheet in allies.items():
                if not (sheet.shield or sheet.wounds.incapacitated):
                    return Plan(at, ref)
    return None
