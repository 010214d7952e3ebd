"""Resolving attacks, and choosing them for fighters whom nobody steers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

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

A = TypeVar("A")
T = TypeVar("T")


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
    """One of a group's attacks, with the keys of who made it and who was its target."""

    attacker: str
    target: str
    strike: Strike


def strike(attack: Attack, targets: Sequence[Combatant], rules: HouseRules, dice: Dice) -> Strike:
    """Roll to hit and for damage once, for all targets. With no target, damage is always rolled."""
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
            if ability.acts_as in FIGHTING
            and bonuses.can_use(sheet, ability)
            and not (missile and rolls.melee_only(ability))
        ]
    )


def usual_attacks(
    fighter: Combatant, rules: HouseRules, *, missile: bool = False
) -> Iterator[tuple[Sheet, Attack]]:
    """Yield each attack that Derring makes in a fighter's turn, with their sheet after it."""
    sheet, kit = fighter
    for _ in range(sheet.attacks):
        asked = usual_help(sheet, missile=missile)
        sheet, attack = rolls.attack(sheet, asked, rules, missile=missile, kit=kit)
        yield sheet, attack


def aim_in_rotation(
    attacks: Iterable[A], targets: Iterable[T], is_standing: Callable[[T], bool]
) -> Iterator[tuple[A, T]]:
    """Pair each of a group's attacks with the next standing target, until all are down.

    Play and the forecast both aim with this. Resolve each attack before taking the next pair.
    """
    queue = list(targets)
    for attack in attacks:
        queue = list(filter(is_standing, queue))
        if not queue:
            return
        queue.append(queue.pop(0))
        yield attack, queue[-1]


def all_attack(
    attackers: Mapping[str, Combatant],
    targets: Mapping[str, Combatant],
    rules: HouseRules,
    dice: Dice,
) -> tuple[dict[str, Sheet], list[Exchange]]:
    """Make a group's attacks. Return everyone's sheet by the same keys, and each attack made."""
    sheets = {key: each.sheet for key, each in {**attackers, **targets}.items()}
    attacks = [(key, *made) for key in attackers for made in usual_attacks(attackers[key], rules)]
    aimed, exchanges = aim_in_rotation(attacks, targets, lambda key: sheets[key].standing), []
    for (attacker, after, attack), target in aimed:
        struck = strike(attack, [Combatant(sheets[target], targets[target].kit)], rules, dice)
        sheets[attacker], sheets[target] = after, struck.blows[0].after
        exchanges.append(Exchange(attacker, target, struck))
    return sheets, exchanges
