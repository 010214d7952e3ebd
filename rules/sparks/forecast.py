"""A whole fight, played for a forecast. Each exchange is one draw from its exact odds."""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from rules.dice.source import Dice
from rules.forecast import MOST_ROUNDS, Fight, Outcome
from rules.modifiers import NO_MODIFIERS, Modifiers
from rules.sparks import combat, encounter, health, rolls
from rules.sparks.combat import Attack, Defence
from rules.sparks.effects import Effect
from rules.sparks.health import Wound
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import BOTCH_USES
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.weapons import FIST, Weapon

POLICY = (
    "Everyone attacks the most hurt foe with their best weapon or working machine, and dodges."
    " Deployed Clanks shoot too, and are not shot at. Nobody heals or spends a pool."
)

_ENDLESS = 10**9  # uses
_GRAIN = 100**3  # a draw is three percentile dice


class Combatant(NamedTuple):
    sheet: Sheet
    weapons: Sequence[Weapon] = (FIST,)
    armour: Modifiers = NO_MODIFIERS
    modifiers: Callable[..., Modifiers] = lambda *_roll: NO_MODIFIERS


class _Result(NamedTuple):
    levels: int = 0
    dodges: int = 0  # none is rolled against a miss
    uses: int = 1


class _Exchange:
    """The ways in which one attack on one defence can go."""

    def __init__(self, attack: Attack, defence: Defence, rules: HouseRules) -> None:
        roll, levels = attack.attempt.odds, combat.odds(attack, defence, rules).levels
        dodges, all_ways = int(defence.dodge is not None), levels.all_ways
        chances = {_Result(each, dodges): ways / all_ways for each, ways in levels.ways.items()}
        chances[_Result(0, dodges)] = chances.get(_Result(0, dodges), 0) - float(1 - roll.success)
        misses = [(_Result(), float(roll.failure)), (_Result(uses=BOTCH_USES), float(roll.botch))]
        self._results, shares = zip(*misses, *chances.items(), strict=True)
        self._bounds = [round(share * _GRAIN) for share in accumulate(shares[:-1])]

    def draw(self, dice: Dice) -> _Result:
        first, second, third = dice.roll(3, 100)
        point = ((first - 1) * 100 + second - 1) * 100 + third - 1
        result: _Result = self._results[bisect(self._bounds, point)]
        return result


_exchange = lru_cache(maxsize=1024)(_Exchange)


@dataclass(frozen=True, eq=False)
class _Guard:
    """A combatant's defences at one moment. It is compared by identity, which is quick."""

    dodge: Attempt | None
    combatant: Combatant

    def against(self, wound: Wound) -> Defence:
        sheet, armour = self.combatant.sheet, self.combatant.armour
        return Defence(self.dodge, combat.soak_pool(sheet, wound, armour))


class _Option:
    """An attack, with the place of any machine that it uses."""

    def __init__(self, attack: Attack, rules: HouseRules, machine: int | None = None) -> None:
        self.attack, self.machine = attack, machine
        self.against: Callable[[_Guard], _Exchange] = cache(
            lambda guard: _exchange(attack, guard.against(attack.means.wound), rules)
        )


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
            _Option(Attack(rolls.activation(machine.design), effect), rules, at)
            for at, (machine, effect) in enumerate(self.machines)
            if machine.deployed
        ]
        self.initiative = combatant.modifiers("Dexterity", "Wits", rolls.INITIATIVE).total
        self.options, self.guard = cache(self._options), cache(self._guard)
        self._hurt, self._option = cache(self._after_losing), cache(_Option)
        self._guard_with = cache(lambda dodge: _Guard(dodge, combatant))

    def _options(self, lost: int) -> list[_Option]:
        """Those that can be rolled, the best first."""
        sheet, strength, rules = self._hurt(lost), self.sheet.rating("Strength"), self._rules
        attacks: list[tuple[Attempt, Weapon | Effect, int | None]] = [
            (combat.weapon_roll(sheet, each), each, None) for each in self._combatant.weapons
        ]
        attacks += [
            (rolls.activation(machine.design), effect, at)
            for at, (machine, effect) in enumerate(self.machines)
            if not machine.deployed
        ]
        options = [
            self._option(Attack(self._modified(attempt.as_attack()), means, strength), rules, at)
            for attempt, means, at in attacks
        ]
        return sorted(
            (each for each in options if each.attack.attempt.dice > 0),
            key=lambda each: -combat.odds(each.attack, Defence(), rules).levels.mean,
        )

    def _guard(self, lost: int, dodges: int) -> _Guard:
        dice = self._modified(combat.dodge_roll(self._hurt(lost), dodges))
        plain = Attempt((("", dice.dice),), dice.difficulty)  # so that equal rolls share their odds
        return self._guard_with(plain if dice.dice > 0 else None)

    def _after_losing(self, lost: int) -> Sheet:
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
        by_wounds = sorted(order, key=lambda each: -each.lost / each.boxes)
        standing = {
            side: [each for each in by_wounds if each.in_party == side] for side in (True, False)
        }
        for number in range(1, MOST_ROUNDS + 1):
            for fighter in order:
                opponents = standing[not fighter.in_party]
                _take_turn(fighter, opponents, dice)
                if not opponents:
                    return Outcome(fighter.in_party, len(standing[True]) < len(party), number)
            for fighter in order:
                fighter.dodges = 0
        fell = len(standing[True]) < len(party)
        return Outcome(party_won=False, someone_fell=fell, rounds=MOST_ROUNDS, undecided=True)

    return fight


def _fresh(ready: _Ready, *, in_party: bool) -> _Fighting:
    uses = [machine.uses_left or _ENDLESS for machine, _ in ready.machines]
    return _Fighting(ready, in_party, ready.sheet.wounds.total, ready.sheet.wounds.boxes, uses)


def _take_turn(fighter: _Fighting, foes: list[_Fighting], dice: Dice) -> None:
    """`foes` has the most hurt first, who stays so until they fall and are taken out of it."""
    ready, uses = fighter.ready, fighter.uses
    attacks = ready.clanks
    if fighter.lost < fighter.boxes:
        for option in ready.options(fighter.lost):
            if option.machine is None or uses[option.machine] > 0:
                attacks = [option, *attacks]
                break
    for option in attacks:
        if not foes or (option.machine is not None and uses[option.machine] <= 0):
            continue
        target = foes[0]
        result = option.against(target.ready.guard(target.lost, target.dodges)).draw(dice)
        if option.machine is not None:
            uses[option.machine] -= result.uses
        target.dodges += result.dodges
        target.lost += result.levels
        if target.lost >= target.boxes:
            del foes[0]
