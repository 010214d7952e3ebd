"""Plays a whole fight for a forecast, by the same rules and tactics as a real one.

For speed, an attack is one draw from its exact odds, and each change to a sheet is remembered.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import cast

from rules.dice.source import Dice
from rules.forecast import MOST_ROUNDS, Fight, Outcome
from rules.sparks import combat, d10, encounter, purposes, rolls, tactics, workshop
from rules.sparks.combat import Attack, Defence
from rules.sparks.health import Wound
from rules.sparks.house_rules import HouseRules
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.tactics import Combatant, Status

POLICY = (
    "Everyone dodges, and attacks the most hurt foe with their best weapon or machine until it"
    " falls. Clanks act too, and are attacked last. Nobody else heals, or spends a pool."
)

_GRAIN = 100**3  # a draw is three percentile dice
_MISS, _BOTCH, _HIT = (d10.Roll((face,), d10.USUAL) for face in (2, 1, 10))  # one of each kind
_Seen = dict[Hashable, "_State"]
_Outcomes = tuple[list[tuple[d10.Roll, int]], list[int]]


@lru_cache(maxsize=1024)
def _outcomes(attack: Attack, defence: Defence, rules: HouseRules) -> _Outcomes:
    """Return each kind of attack roll with the levels that it deals, and the draws between them."""
    roll, levels = attack.attempt.odds, combat.odds(attack, defence, rules).levels
    chances = {(_MISS, 0): float(roll.failure), (_BOTCH, 0): float(roll.botch)}
    chances |= {(_HIT, each): ways / levels.all_ways for each, ways in levels.ways.items()}
    chances[_HIT, 0] = chances.get((_HIT, 0), 0) - float(1 - roll.success)
    return [*chances], [round(share * _GRAIN) for share in accumulate(chances.values())][:-1]


class _State(Status):
    """A combatant at one moment. `seen` holds its other states, so that each is made only once."""

    def __init__(self, fighter: Combatant, rules: HouseRules, seen: _Seen) -> None:
        super().__init__(fighter.sheet)
        self.fighter, self.rules, self._seen = fighter, rules, seen
        self.fights_on = tactics.fights_on(self.sheet)
        self.after, self.defence = cache(self._after), cache(self._defence)
        self.against = cache(self._against)

    @cached_property
    def attack(self) -> tuple[Attack, str] | None:
        return None if self.is_down else tactics.best_attack(self.fighter, self.rules)

    def _after(self, rule: Callable[..., Sheet], *arguments: Hashable) -> "_State":
        sheet = rule(self.sheet, *arguments)
        key = (sheet.wounds, sheet.shield, *((each.used, each.damage) for each in sheet.machines))
        if key not in self._seen:
            self._seen[key] = _State(self.fighter._replace(sheet=sheet), self.rules, self._seen)
        return self._seen[key]

    def _defence(self, wound: Wound, dodges: int) -> Defence:
        if dodge := tactics.dodge(self.fighter, dodges):
            dodge = self.fighter.modified(dodge)
            dodge = Attempt((("", dodge.dice),), dodge.difficulty)  # equal rolls share their odds
        return Defence(dodge, combat.soak_pool(self.sheet, wound, self.fighter.armour))

    def _against(
        self, attack: Attack | None, target: "_State", dodges: int, clank: str
    ) -> tuple[_Outcomes, Wound, bool]:
        """How a Clank's attack, or else its own, can go; its wound; and whether it is dodged."""
        attack = attack or cast("tuple[Attack, str]", self.attack)[0]
        defence = Defence() if clank else target.defence(attack.weapon.wound, dodges)
        if clank:
            attempt = combat.against_machine(attack.attempt, target.sheet.machine(clank).design)
            attack = Attack(attempt, attack.weapon, attack.strength)
        return _outcomes(attack, defence, self.rules), attack.weapon.wound, bool(defence.dodge)


class _Fight:
    """One playing of a fight. `sides` holds the party's states under True, and the foes'."""

    def __init__(self, start: dict[str, _State], party: set[str], dice: Dice) -> None:
        self.states, self.party, self.dice = dict(start), party, dice
        self.active = set(start)  # those who still take turns
        self.aims: dict[str, str] = {}
        self.dodges, self.someone_fell = Counter[str](), False
        self.order = sorted(start, key=self._initiative, reverse=True)
        self.sides = {
            side: {ref: start[ref] for ref in self.order if (ref in party) == side}
            for side in (True, False)
        }

    def play(self) -> Outcome:
        for number in range(1, MOST_ROUNDS + 1):
            self.dodges.clear()
            for ref in self.order:
                if self.states[ref].fights_on:
                    self._take_turn(ref)
                    if not (party := self.active & self.party) or party == self.active:
                        return Outcome(bool(party), self.someone_fell, number)
        return Outcome(False, self.someone_fell, MOST_ROUNDS, undecided=True)

    def _initiative(self, ref: str) -> tuple[int, int]:
        fighter = self.states[ref].fighter
        return encounter.initiative(fighter.sheet, self.dice, fighter.modifiers)

    def _take_turn(self, ref: str) -> None:
        allies, foes = self.sides[ref in self.party], self.sides[ref not in self.party]
        state, last = self.states[ref], self.aims.get(ref, "")
        if state.attack and (aimed := tactics.target(foes, last)):
            last = self.aims[ref] = aimed[0]
            self._attack(ref, None, state.attack[1], *aimed)
        for clank in state.clanks:
            if plan := tactics.clank_plan(clank, ref, allies, foes, last):
                effect, attempt = clank.design.effects[plan[0]], rolls.activation(clank.design)
                if effect.purpose == "weapon":
                    self._attack(ref, Attack(attempt, effect), clank.name, *plan[1:])
                    continue
                rolled = attempt.roll(self.dice)
                self._change(ref, workshop.wear, clank.name, _BOTCH if rolled.botched else _HIT)
                self._change(plan[1], purposes.applied, effect, rolled.successes)

    def _attack(self, ref: str, attack: Attack | None, machine: str, foe: str, clank: str) -> None:
        odds = self.states[ref].against(attack, self.states[foe], self.dodges[foe], clank)
        (results, bounds), wound, is_dodged = odds
        first, second, third = self.dice.roll(3, 100)
        rolled, levels = results[bisect(bounds, ((first - 1) * 100 + second - 1) * 100 + third - 1)]
        if machine:
            self._change(ref, workshop.wear, machine, rolled)
        if is_dodged and rolled is _HIT:
            self.dodges[foe] += 1
        if levels:
            self._change(foe, combat.hit, levels, wound, clank)

    def _change(self, ref: str, rule: Callable[..., Sheet], *arguments: Hashable) -> None:
        state = self.states[ref] = self.states[ref].after(rule, *arguments)
        self.sides[ref in self.party][ref] = state
        (self.active.add if state.fights_on else self.active.discard)(ref)
        self.someone_fell |= state.is_down and ref in self.party


def prepare(party: Sequence[Combatant], foes: Sequence[Combatant], rules: HouseRules) -> Fight:
    """Return a function that plays this fight once, from the start, with the dice it is given."""
    start = {str(at): _State(each, rules, {}) for at, each in enumerate([*party, *foes])}
    in_party = {str(at) for at in range(len(party))}
    return lambda dice: _Fight(start, in_party, dice).play()
