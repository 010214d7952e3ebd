"""A whole fight, played for a forecast. Foes fight just as they do with All attack."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.agents import combat, derived, encounter, health, rounds
from rules.agents.combat import Combatant
from rules.agents.house_rules import HouseRules
from rules.agents.rolls import Attack
from rules.dice.source import Dice
from rules.forecast import MOST_ROUNDS, Outcome

POLICY = (
    "Agents attack the most hurt foe, with the abilities that suit an attack. Foes use All attack"
    " on the whole party. Nobody changes stance or uses what comes once an encounter."
)


class _Planned(NamedTuple):
    """An attack that is made in every round, with how much of it each opponent stops."""

    attacker: int  # like a target, a place in the list of all fighters
    attack: Attack
    stopped: list[int]


class Simulation:
    """Plays the fight each time that it is called. The foes of each group attack together."""

    def __init__(
        self, party: Sequence[Combatant], groups: Sequence[Sequence[Combatant]], rules: HouseRules
    ) -> None:
        self.everyone = [_entered(each) for side in (party, *groups) for each in side]
        self.agents, self.foes = range(len(party)), range(len(party), len(self.everyone))
        self.armor, self.rules = [each.armor_class for each in self.everyone], rules
        self.max_hp = [each.sheet.max_hp for each in self.everyone]
        self.heals = [derived.healing(each.sheet.bonus_of("Healing"), full=False) for each in party]
        self.by_agent = [self.best_plan(at) for at in self.agents]
        places = iter(self.foes)
        self.by_group = [[e for _ in group for e in self.plan(next(places))] for group in groups]

    def plan(self, at: int, *, missile: bool = False) -> list[_Planned]:
        return [
            _Planned(at, attack, [_stopped(attack, each, self.rules) for each in self.everyone])
            for _, attack in combat.usual_attacks(self.everyone[at], self.rules, missile=missile)
        ]

    def best_plan(self, at: int) -> list[_Planned]:
        usual_ac = sum(self.armor[foe] for foe in self.foes) // len(self.foes)
        plans = self.plan(at), self.plan(at, missile=True)
        return max(plans, key=lambda plan: plan[0].attack.expected_damage(usual_ac))

    def agents_aim(self, hp: list[int]) -> Iterator[tuple[_Planned, int]]:
        for at in (at for at in self.agents if hp[at] > 0):
            hp[at] = min(self.max_hp[at], hp[at] + self.heals[at])
            for planned in self.by_agent[at]:
                if left := [(hp[f] / self.max_hp[f], hp[f], f) for f in self.foes if hp[f] > 0]:
                    yield planned, min(left)[2]

    def foes_aim(self, hp: list[int]) -> Iterator[tuple[_Planned, int]]:
        for group in self.by_group:
            attacks = (each for each in group if hp[each.attacker] > 0)
            yield from combat.aim_in_rotation(attacks, self.agents, lambda at: hp[at] > 0)

    def __call__(self, dice: Dice) -> Outcome:
        hp, order = [each.sheet.hp for each in self.everyone], [self.agents_aim, self.foes_aim]
        agents_roll, foes_roll = encounter.roll_initiative(dice)
        if foes_roll > agents_roll:
            order.reverse()
        for number in range(1, MOST_ROUNDS + 1):
            for (_, attack, stopped), target in (pair for aim in order for pair in aim(hp)):
                if attack.roll_to_hit(dice, self.armor[target]).success:
                    hp[target] -= max(0, attack.roll_damage(dice).total - stopped[target])
            ours, theirs = hp[: self.foes.start], hp[self.foes.start :]
            if max(ours) <= 0 or max(theirs) <= 0:
                return Outcome(party_won=max(ours) > 0, someone_fell=min(ours) <= 0, rounds=number)
        return Outcome(party_won=False, someone_fell=min(ours) <= 0, rounds=number, undecided=True)


def _entered(fighter: Combatant) -> Combatant:
    """Return the fighter at the start of a round, with no bonuses left from an earlier one."""
    sheet = fighter.sheet
    return fighter._replace(sheet=rounds.enter(rounds.leave(sheet), returning=bool(sheet.round)))


def _stopped(attack: Attack, target: Combatant, rules: HouseRules) -> int:
    _, harm = health.damage(target.sheet, 0, attack.kind, rules, attack.affects)
    return derived.total(harm.stopped)
