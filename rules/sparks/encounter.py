"""An encounter's state: initiative, and what has been done in this turn and this round."""

from collections.abc import Callable

from pydantic import Field

from rules.dice.source import Dice
from rules.modifiers import Modifiers
from rules.sparks import d10
from rules.sparks.rolls import INITIATIVE
from rules.sparks.sheet import Sheet
from rules.turn_order import TurnOrder


class Encounter(TurnOrder):
    acted: bool = False  # whoever is up has made their move
    attacks: int = Field(default=0, ge=0)  # that they have made in this turn, Clanks aside
    machines_used: tuple[str, ...] = ()  # in this turn, by hand or as Clanks
    dodges: dict[str, int] = Field(default_factory=dict)  # in this round, by ref
    round_attacks: dict[str, int] = Field(default_factory=dict)  # by ref, in turn or out of it
    aims: dict[str, str] = Field(default_factory=dict)  # whom each last attacked
    weapons: dict[str, str] = Field(default_factory=dict)  # the ordinary one that each last used


def attacked(state: Encounter, ref: str, times: int = 1) -> Encounter:
    """Count an attack in this round, or with -1 take one back."""
    made = max(0, state.round_attacks.get(ref, 0) + times)
    return state.but(round_attacks=state.round_attacks | {ref: made})


def initiative(sheet: Sheet, dice: Dice, modifiers: Callable[..., Modifiers]) -> tuple[int, int]:
    """Roll a d10 + Dexterity + Wits. Return the total, and the two traits' sum, to break ties."""
    rating = sheet.rating("Dexterity") + sheet.rating("Wits")
    [face] = dice.roll(1, d10.SIDES)
    return face + rating + modifiers("Dexterity", "Wits", INITIATIVE).total, rating


def dodged(encounter: Encounter, ref: str) -> Encounter:
    return encounter.but(dodges=encounter.dodges | {ref: encounter.dodges.get(ref, 0) + 1})
