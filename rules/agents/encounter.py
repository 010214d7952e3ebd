"""An encounter's initiative: a d6 for each side, and a bonus that moves one agent ahead."""

from collections.abc import Mapping

from pydantic import Field

from rules import turn_order
from rules.agents.sheet import Round
from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.turn_order import Fighter, Side, TurnOrder, by_initiative

TOO_LATE = "A bonus goes on initiative once, in round 1, before your turn has passed."


class Encounter(TurnOrder):
    agents_roll: int
    foes_roll: int
    paused: dict[str, Round] = Field(default_factory=dict)  # this round so far, of those who left
    spoils: dict[str, int] = Field(default_factory=dict)  # the XP of beaten foes who have left

    def roll_of(self, side: Side) -> int:
        return self.agents_roll if side == "agents" else self.foes_roll

    def bonus_of(self, ref: str) -> int:
        """What that fighter has spent on initiative."""
        fighter = self.fighter(ref)
        return fighter.initiative - self.roll_of(fighter.side) if fighter else 0


def roll_initiative(dice: Dice) -> tuple[int, int]:
    """A d6 for the agents and one for the foes, again on a tie."""
    agents = foes = 0
    while agents == foes:
        agents, foes = dice.roll(2, 6)
    return agents, foes


def start(sides: Mapping[str, Side], dice: Dice) -> Encounter:
    """Nobody is up until the turn is first passed."""
    agents, foes = roll_initiative(dice)
    return join(Encounter(agents_roll=agents, foes_roll=foes), sides)


def join(encounter: Encounter, sides: Mapping[str, Side]) -> Encounter:
    """Each joins at the end of their side. One who returns keeps any bonus."""
    fighters = [
        Fighter(ref=ref, side=side, initiative=encounter.roll_of(side) + encounter.bonus_of(ref))
        for ref, side in sides.items()
    ]
    spoils = {ref: xp for ref, xp in encounter.spoils.items() if ref not in sides}
    return turn_order.add(encounter.but(spoils=spoils), fighters)


def may_hasten(encounter: Encounter, ref: str) -> bool:
    waiting = encounter.round == 1 and ref in encounter.refs and ref not in encounter.done
    return waiting and not encounter.bonus_of(ref)


def hasten(encounter: Encounter, ref: str, bonus: int, *, begun: bool) -> Encounter:
    """Add a bonus to one fighter's initiative. They act after anyone already at that total.

    If they are now first they take the turn, unless play has `begun`: then they are up next.
    """
    if not may_hasten(encounter, ref):
        raise Refusal(TOO_LATE)
    if bonus <= 0:
        raise Refusal("With its penalty, that bonus would add nothing to initiative.")
    others = list(encounter.order)
    slow = others.pop(encounter.refs.index(ref))
    quick = slow.but(initiative=slow.initiative + bonus)
    order = by_initiative([*others, quick])
    seizes = order[0] is quick and not begun
    return encounter.but(order=order, up=ref if seizes else encounter.up)
