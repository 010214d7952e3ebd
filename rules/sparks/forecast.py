"""A whole fight, played for a forecast."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rules.dice.source import Dice
from rules.forecast import MOST_ROUNDS, Fight, Outcome
from rules.modifiers import NO_MODIFIERS, Modifiers
from rules.sparks import combat, encounter, health, rolls
from rules.sparks.combat import Attack, Defence
from rules.sparks.health import Wound
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import uses_spent
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.weapons import FIST, Weapon

POLICY = (
    "Everyone attacks the most hurt foe with their best weapon or working machine, and dodges."
    " Deployed Clanks shoot too, and are not shot at. Nobody heals or spends a pool."
)

_ENDLESS = 10**9  # uses


class Combatant(NamedTuple):
    sheet: Sheet
    weapons: Sequence[Weapon] = (FIST,)
    armour: Modifiers = NO_MODIFIERS
    modifiers: Callable[..., Modifiers] = lambda *_roll: NO_MODIFIERS


class _Ready:
    """One combatant's rolls, worked out once for each state of their health."""

    def __init__(self, combatant: Combatant, rules: HouseRules) -> None:
        self._combatant, self._rules, self.sheet = combatant, rules, combatant.sheet
        self.machines = [
            (machine, effect)
            for machine in self.sheet.machines
            if machine.state == "working"
            for effect in [e for e in machine.design.effects if e.purpose == "weapon"][:1]
        ]
        self.clanks = [
            (at, Attack(rolls.activation(machine.design), effect))
            for at, (machine, effect) in enumerate(self.machines)
            if machine.deployed
        ]
        self.initiative = combatant.modifiers("Dexterity", "Wits", rolls.INITIATIVE).total
        self.attacks, self.defence = cache(self._attacks), cache(self._defence)

    def _attacks(self, lost: int) -> list[tuple[int | None, Attack]]:
        """The best first, each with the place of any machine that it uses."""
        sheet, strength = self._hurt(lost), self.sheet.rating("Strength")
        options: list[tuple[int | None, Attack]] = [
            (
                None,
                Attack(self._modified(combat.weapon_roll(sheet, each).as_attack()), each, strength),
            )
            for each in self._combatant.weapons
        ]
        options += [
            (at, Attack(self._modified(rolls.activation(machine.design).as_attack()), effect))
            for at, (machine, effect) in enumerate(self.machines)
            if not machine.deployed
        ]
        possible = [option for option in options if option[1].attempt.dice > 0]
        return sorted(
            possible, key=lambda o: -combat.odds(o[1], Defence(), self._rules).levels.mean
        )

    def _defence(self, lost: int, dodges: int, wound: Wound) -> Defence:
        dodge = self._modified(combat.dodge_roll(self._hurt(lost), dodges))
        soak = combat.soak_pool(self.sheet, wound, self._combatant.armour)
        return Defence(dodge if dodge.dice > 0 else None, soak)

    def _hurt(self, lost: int) -> Sheet:
        wounds = self.sheet.wounds
        return self.sheet.but(wounds=health.hurt(wounds, lost - wounds.total, "lethal")[0])

    def _modified(self, attempt: Attempt) -> Attempt:
        return attempt.modified(self._combatant.modifiers(*attempt.traits, *attempt.kinds))


@dataclass(slots=True)
class _Fighting:
    ready: _Ready
    in_party: bool
    lost: int
    boxes: int
    uses: list[int]
    dodges: int = 0


def prepare(party: Sequence[Combatant], foes: Sequence[Combatant], rules: HouseRules) -> Fight:
    everyone = [(_Ready(each, rules), True) for each in party]
    everyone += [(_Ready(each, rules), False) for each in foes]

    def fight(dice: Dice) -> Outcome:
        order = sorted(
            (_fresh(ready, in_party=in_party) for ready, in_party in everyone),
            key=lambda each: encounter.initiative(each.ready.sheet, dice, each.ready.initiative),
            reverse=True,
        )
        standing = {
            side: [each for each in order if each.in_party == side] for side in (True, False)
        }
        for number in range(1, MOST_ROUNDS + 1):
            for fighter in order:
                opponents = standing[not fighter.in_party]
                _take_turn(fighter, opponents, rules, dice)
                if not opponents:
                    return Outcome(fighter.in_party, len(standing[True]) < len(party), number)
            for fighter in order:
                fighter.dodges = 0
        return Outcome(
            party_won=False, someone_fell=len(standing[True]) < len(party), rounds=MOST_ROUNDS
        )

    return fight


def _fresh(ready: _Ready, *, in_party: bool) -> _Fighting:
    uses = [machine.uses_left or _ENDLESS for machine, _ in ready.machines]
    return _Fighting(ready, in_party, ready.sheet.wounds.total, ready.sheet.wounds.boxes, uses)


def _take_turn(fighter: _Fighting, foes: list[_Fighting], rules: HouseRules, dice: Dice) -> None:
    """Whoever falls is taken out of `foes`."""
    options = fighter.ready.attacks(fighter.lost) if fighter.lost < fighter.boxes else []
    own = [(at, attack) for at, attack in options if at is None or fighter.uses[at] > 0][:1]
    for at, attack in (*own, *fighter.ready.clanks):
        if not foes or (at is not None and fighter.uses[at] <= 0):
            continue
        target = max(foes, key=lambda each: each.lost / each.boxes)
        defence = target.ready.defence(target.lost, target.dodges, attack.means.wound)
        result = combat.exchange(attack, defence, rules, dice)
        if at is not None:
            fighter.uses[at] -= uses_spent(result.attack)
        if result.dodge:
            target.dodges += 1
        target.lost += result.levels
        if target.lost >= target.boxes:
            foes[:] = [each for each in foes if each is not target]
