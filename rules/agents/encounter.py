"""An encounter: initiative, what expires as turns pass, and the XP that it earns."""

from collections.abc import Mapping

from pydantic import Field

from rules import turn_order
from rules.agents import creation, rounds
from rules.agents.sheet import Round, Sheet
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
        """Return the bonus that this fighter added to their side's initiative roll."""
        fighter = self.fighter(ref)
        return fighter.initiative - self.roll_of(fighter.side) if fighter else 0


def roll_initiative(dice: Dice) -> tuple[int, int]:
    """A d6 for the agents and one for the foes, again on a tie."""
    agents = foes = 0
    while agents == foes:
        agents, foes = dice.roll(2, 6)
    return agents, foes


def start(sides: Mapping[str, Side], dice: Dice) -> Encounter:
    """Roll initiative for these fighters, by ref. Nobody is up until the turn is first passed."""
    agents, foes = roll_initiative(dice)
    return join(Encounter(agents_roll=agents, foes_roll=foes), sides)


def join(encounter: Encounter, sides: Mapping[str, Side]) -> Encounter:
    """Add fighters, each last on their side. One who returns keeps their initiative bonus."""
    fighters = [
        Fighter(ref=ref, side=side, initiative=encounter.roll_of(side) + encounter.bonus_of(ref))
        for ref, side in sides.items()
    ]
    spoils = {ref: xp for ref, xp in encounter.spoils.items() if ref not in sides}
    return turn_order.add(encounter.but(spoils=spoils), fighters)


def may_hasten(encounter: Encounter, ref: str) -> bool:
    waiting = encounter.round == 1 and ref in encounter.refs and ref not in encounter.done
    return waiting and not encounter.bonus_of(ref)


def hasten(encounter: Encounter, ref: str, bonus: int, *, up_has_acted: bool) -> Encounter:
    """Add a bonus to one fighter's initiative. They act after anyone already at that total.

    If they are now first they take the turn, unless anyone has acted: then they are up next.
    """
    if not may_hasten(encounter, ref):
        raise Refusal(TOO_LATE)
    if bonus <= 0:
        raise Refusal("With its penalty, that bonus would add nothing to initiative.")
    others = list(encounter.order)
    slow = others.pop(encounter.refs.index(ref))
    quick = slow.but(initiative=slow.initiative + bonus)
    order = by_initiative([*others, quick])
    seizes = order[0] is quick and not (encounter.done or up_has_acted)
    return encounter.but(order=order, up=ref if seizes else encounter.up)


def entered(encounter: Encounter, ref: str, sheet: Sheet) -> Sheet:
    """Return the sheet of a latecomer. One who left earlier gets back only what they left with."""
    returning = encounter.fighter(ref) is not None
    return rounds.enter(sheet, returning=returning, paused=encounter.paused.get(ref))


def note_leaving(encounter: Encounter, leaving: Mapping[str, Sheet]) -> Encounter:
    """Remember what these fighters, by ref, have used in this round, in case they return."""
    paused = {ref: each.round.but(next_stance=None) for ref, each in leaving.items() if each.round}
    return encounter.but(paused=encounter.paused | paused)


def turn_passed(
    before: Encounter, now: Encounter, sheets: Mapping[str, Sheet]
) -> tuple[Encounter, dict[str, Sheet]]:
    """Return the encounter and its fighters' sheets, by ref, without what has now expired."""
    if now.round != before.round:
        now, sheets = now.but(paused={}), {ref: rounds.new_round(s) for ref, s in sheets.items()}
    waiting = set(now.refs) - {*now.done, now.up}
    return now, {
        ref: rounds.turn_reached(sheet, ref, lambda giver: giver not in waiting)
        for ref, sheet in sheets.items()
    }


def count_beaten(encounter: Encounter, npcs: Mapping[str, Sheet]) -> Encounter:
    """Add to `spoils` the XP of those of these NPCs, by ref, who fell on the foes' side."""
    foes = {each.ref for each in (*encounter.order, *encounter.left) if each.side == "foes"}
    beaten = {ref: creation.worth(s) for ref, s in npcs.items() if ref in foes and not s.standing}
    return encounter.but(spoils=encounter.spoils | beaten)


def xp_shares(encounter: Encounter, players: Mapping[str, Sheet]) -> tuple[list[str], int]:
    """Return which of the players' characters earn XP (the living agents), and how much each."""
    earners = [ref for ref, sheet in players.items() if sheet.is_living_agent]
    return earners, sum(encounter.spoils.values()) // len(earners) if earners else 0
