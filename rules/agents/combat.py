"""Attacks landing: one on its targets, and those that Derring makes for someone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.agents import bonuses, derived, health, rolls
from rules.agents.abilities import FIGHTING
from rules.agents.bonuses import Help
from rules.agents.health import Harm
from rules.agents.house_rules import HouseRules
from rules.agents.rolls import Attack, Damage, Roll
from rules.agents.rounds import engage
from rules.agents.sheet import Sheet
from rules.dice.source import Dice


class Blow(NamedTuple):
    """What an attack did to one target."""

    roll: Roll
    harm: Harm | None  # none, on a miss
    after: Sheet


class Strike(NamedTuple):
    roll: Roll
    damage: Damage | None  # none, if it missed everyone
    kind: str | None
    blows: list[Blow]


class Exchange(NamedTuple):
    """One attack of a group's."""

    attacker: str
    target: str
    strike: Strike


def can_be_attacked(sheet: Sheet) -> bool:
    """An unconscious agent can still be killed."""
    return sheet.standing or (sheet.origin is not None and not sheet.dead)


def strike(attack: Attack, targets: Sequence[Sheet], rules: HouseRules, dice: Dice) -> Strike:
    """One d20 and one d6 meet every target. With no target, both are rolled for the GM to read."""
    roll = attack.roll_to_hit(dice)
    against = [roll.against(derived.armor_class(target)) for target in targets]
    lands = not targets or any(each.success for each in against)
    damage = attack.roll_damage(dice) if lands else None
    blows = []
    for target, rolled in zip(targets, against, strict=True):
        after = engage(target) if target.origin == "Trained" else target  # it fixes their stance
        harm = None
        if damage and rolled.success:
            after, harm = health.damage(after, damage.total, attack.kind, rules, attack.affects)
        blows.append(Blow(rolled, harm, after))
    return Strike(roll, damage, attack.kind, blows)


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
    attackers: Mapping[str, Sheet], targets: Mapping[str, Sheet], rules: HouseRules, dice: Dice
) -> tuple[dict[str, Sheet], list[Exchange]]:
    """Every attack of a group, dealt out in turn among those targets who are still standing.

    It stops when none is. It gives everyone's sheet afterwards, by the same keys.
    """
    sheets, queue = {**attackers, **targets}, list(targets)
    exchanges: list[Exchange] = []
    for attacker, before in attackers.items():
        for _ in range(before.attacks):
            queue = [target for target in queue if sheets[target].standing]
            if not queue:
                return sheets, exchanges
            target = queue.pop(0)
            queue.append(target)
            sheets[attacker], attack = rolls.attack(
                sheets[attacker], usual_help(sheets[attacker]), rules
            )
            struck = strike(attack, [sheets[target]], rules, dice)
            sheets[target] = struck.blows[0].after
            exchanges.append(Exchange(attacker, target, struck))
    return sheets, exchanges
