"""Attacks landing: one on its targets, and those that Derring makes for someone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.agents import bonuses, derived, health, rolls
from rules.agents.abilities import FIGHTING
from rules.agents.bonuses import Help
from rules.agents.gear import NO_KIT, Kit
from rules.agents.health import Harm
from rules.agents.house_rules import HouseRules
from rules.agents.rolls import Attack, Damage, Roll
from rules.agents.rounds import engage
from rules.agents.sheet import Sheet
from rules.dice.source import Dice


class Combatant(NamedTuple):
    sheet: Sheet
    kit: Kit = NO_KIT

    @property
    def armor_class(self) -> int:
        return derived.armor_class(self.sheet) + self.kit.ac


class Blow(NamedTuple):
    """What an attack did to one target."""

    roll: Roll
    harm: Harm | None  # none, on a miss
    after: Sheet


class Strike(NamedTuple):
    roll: Roll
    damage: Damage | None  # none, if it missed everyone
    attack: Attack
    blows: list[Blow]


class Exchange(NamedTuple):
    """One attack of a group's."""

    attacker: str
    target: str
    strike: Strike


def strike(attack: Attack, targets: Sequence[Combatant], rules: HouseRules, dice: Dice) -> Strike:
    """One roll of each kind meets every target. With none, both are rolled for the GM to read."""
    roll = attack.roll_to_hit(dice)
    against = [roll.against(target.armor_class) for target in targets]
    lands = not targets or any(each.success for each in against)
    damage = attack.roll_damage(dice) if lands else None
    blows = []
    for (target, _kit), rolled in zip(targets, against, strict=True):
        after = engage(target) if target.origin == "Trained" else target  # it fixes their stance
        harm = None
        if damage and rolled.success:
            after, harm = health.damage(after, damage.total, attack.kind, rules, attack.affects)
        blows.append(Blow(rolled, harm, after))
    return Strike(roll, damage, attack, blows)


def usual_help(sheet: Sheet, *, missile: bool = False) -> Help:
    """The abilities that plainly suit an attack, and are unused in this round."""
    return Help(
        [
            ability
            for ability in sheet.abilities
            if ability.name in FIGHTING
            and bonuses.can_use(sheet, ability)
            and not (missile and (rolls.melee_only(ability) or ability.name == "Strength"))
        ]
    )


def all_attack(
    attackers: Mapping[str, Combatant],
    targets: Mapping[str, Combatant],
    rules: HouseRules,
    dice: Dice,
) -> tuple[dict[str, Sheet], list[Exchange]]:
    """Every attack of a group, dealt out in turn among those targets who are still standing.

    It stops when none is. It gives everyone's sheet afterwards, by the same keys.
    """
    sheets = {key: each.sheet for key, each in {**attackers, **targets}.items()}
    queue = list(targets)
    exchanges: list[Exchange] = []
    for attacker, (before, kit) in attackers.items():
        for _ in range(before.attacks):
            queue = [target for target in queue if sheets[target].standing]
            if not queue:
                return sheets, exchanges
            target = queue.pop(0)
            queue.append(target)
            asked = usual_help(sheets[attacker])
            sheets[attacker], attack = rolls.attack(sheets[attacker], asked, rules, kit=kit)
            struck = strike(attack, [Combatant(sheets[target], targets[target].kit)], rules, dice)
            sheets[target] = struck.blows[0].after
            exchanges.append(Exchange(attacker, target, struck))
    return sheets, exchanges
