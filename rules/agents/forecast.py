"""A whole fight, played for a forecast."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.agents import combat, derived, encounter, health, rolls, rounds
from rules.agents.bonuses import Help
from rules.agents.combat import Combatant
from rules.agents.house_rules import HouseRules
from rules.agents.rolls import Attack
from rules.dice.source import Dice
from rules.forecast import MOST_ROUNDS, Fight, Outcome

POLICY = (
    "Everyone attacks the most hurt foe, with the abilities that suit an attack. Nobody changes"
    " stance or uses what comes once an encounter."
)


class _Ready(NamedTuple):
    """What does not change in the course of the fight, worked out once."""

    hp: int
    max_hp: int
    ac: int
    heals: int
    attacks: list[tuple[Attack, list[int]]]  # each with what every opponent stops of it


def prepare(party: Sequence[Combatant], foes: Sequence[Combatant], rules: HouseRules) -> Fight:
    sides = [
        [_ready(each, foes, rules) for each in party],
        [_ready(each, party, rules) for each in foes],
    ]

    def fight(dice: Dice) -> Outcome:
        hp = [[each.hp for each in side] for side in sides]
        agents_roll, foes_roll = encounter.roll_initiative(dice)
        order = ((0, 1), (1, 0)) if agents_roll > foes_roll else ((1, 0), (0, 1))
        for number in range(1, MOST_ROUNDS + 1):
            for acting, other in order:
                if not _turns(sides[acting], hp[acting], sides[other], hp[other], dice):
                    return Outcome(
                        party_won=acting == 0, someone_fell=min(hp[0]) <= 0, rounds=number
                    )
        return Outcome(
            party_won=False, someone_fell=min(hp[0]) <= 0, rounds=MOST_ROUNDS, undecided=True
        )

    return fight


def _turns(
    side: Sequence[_Ready], hp: list[int], others: Sequence[_Ready], their_hp: list[int], dice: Dice
) -> bool:
    """One side's turns in a round. It says whether the other still stands."""
    target = _most_hurt(others, their_hp)
    for place, fighter in enumerate(side):
        if hp[place] <= 0:
            continue
        hp[place] = min(fighter.max_hp, hp[place] + fighter.heals)
        for attack, stopped in fighter.attacks:
            if target is not None and attack.roll_to_hit(dice, others[target].ac).success:
                their_hp[target] -= max(0, attack.roll_damage(dice).total - stopped[target])
                target = _most_hurt(others, their_hp)
    return target is not None


def _most_hurt(side: Sequence[_Ready], hp: Sequence[int]) -> int | None:
    standing = [(left / side[at].max_hp, left, at) for at, left in enumerate(hp) if left > 0]
    return min(standing)[2] if standing else None


def _ready(fighter: Combatant, opponents: Sequence[Combatant], rules: HouseRules) -> _Ready:
    sheet, kit = rounds.leave(fighter.sheet), fighter.kit
    first = [
        rolls.attack(sheet, combat.usual_help(sheet, missile=far), rules, missile=far, kit=kit)[1]
        for far in (False, True)
    ]
    further = rolls.attack(sheet, Help(), rules, kit=kit)[1]  # each ability helps once a round
    usual_ac = sum(each.armor_class for each in opponents) // len(opponents)
    best = max(first, key=lambda attack: attack.expected_damage(usual_ac))
    return _Ready(
        hp=sheet.hp,
        max_hp=sheet.max_hp,
        ac=Combatant(sheet, kit).armor_class,
        heals=derived.healing(sheet.bonus_of("Healing"), full=False),
        attacks=[
            (attack, [_stopped(attack, each, rules) for each in opponents])
            for attack in [best, *[further] * (sheet.attacks - 1)]
        ],
    )


def _stopped(attack: Attack, target: Combatant, rules: HouseRules) -> int:
    _, harm = health.damage(target.sheet, 0, attack.kind, rules, attack.affects)
    return derived.total(harm.stopped)
