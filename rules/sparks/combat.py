"""One exchange of a fight: attack, dodge, damage and soak, and the exact odds of it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from rules.dice.distribution import Distribution
from rules.dice.source import Dice
from rules.modifiers import NO_MODIFIERS, Modifiers
from rules.sparks import d10, health, rolls
from rules.sparks.d10 import USUAL
from rules.sparks.design import Design
from rules.sparks.effects import Effect
from rules.sparks.health import Wound
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import damaged
from rules.sparks.pools import Part
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.weapons import Weapon


@dataclass(frozen=True, slots=True)
class Attack:
    attempt: Attempt
    weapon: Weapon | Effect
    strength: int = 0

    def damage_pool(self, successes: int) -> tuple[Part, ...]:
        """The damage dice: the weapon's, plus one for each extra success. An Effect has none."""
        if isinstance(self.weapon, Effect) or not successes:
            return ()
        parts = (
            ("Strength", self.strength if self.weapon.adds_strength else 0),
            (self.weapon.name, self.weapon.dice),
            ("extra successes", successes - 1),
        )
        return tuple(part for part in parts if part[1])

    def damage_dice(self, successes: int) -> int:
        return sum(dice for _, dice in self.damage_pool(successes))


class Defence(NamedTuple):
    """The target's dodge roll and soak dice. A machine that is attacked has neither."""

    dodge: Attempt | None = None
    soak: tuple[Part, ...] = ()

    @property
    def soak_dice(self) -> int:
        return sum(dice for _, dice in self.soak)


class Exchange(NamedTuple):
    attack: d10.Roll
    dodge: d10.Roll | None = None  # none is rolled against a miss
    successes: int = 0  # those that the dodge left
    damage_roll: d10.Roll | None = None
    damage: int = 0
    soak: d10.Roll | None = None

    @property
    def levels(self) -> int:
        return after_soak(self.damage, self.soak)


class Blow(NamedTuple):
    """Damage that comes from no attack roll, such as a fall, and the armour that it meets."""

    amount: int
    kind: Wound
    armour: Modifiers = NO_MODIFIERS


class Odds(NamedTuple):
    hit: Fraction
    levels: Distribution


def weapon_roll(sheet: Sheet, weapon: Weapon) -> Attempt:
    return rolls.of_traits(sheet, "Dexterity", weapon.ability)


def against_machine(attempt: Attempt, design: Design) -> Attempt:
    """Return the attack roll adjusted for a machine's size: small is harder, large is easier."""
    return attempt.shifted(f"size {design.size}", design.to_hit - USUAL)


def dodge_roll(sheet: Sheet, earlier: int) -> Attempt:
    """Return Dexterity + Dodge, less a die for each earlier dodge this round. It may be empty."""
    attempt = rolls.of_traits(sheet, "Dexterity", "Dodge")
    return attempt.with_dice("earlier dodges", -earlier)


def soak_pool(sheet: Sheet, wound: Wound, armour: Modifiers = NO_MODIFIERS) -> tuple[Part, ...]:
    """Return the dice that soak a wound: armour and any shield, and Stamina if it is bashing."""
    stamina = sheet.rating("Stamina") if wound == "bashing" else 0
    worn = [(name, dice) for name, dice in armour.parts if isinstance(dice, int)]
    parts = (("Stamina", stamina), *worn, ("shield", sheet.shield))
    return tuple(part for part in parts if part[1])


def after_soak(damage: int, soak: d10.Roll | None) -> int:
    """Return the levels that get through. Each success on a soak roll stops one."""
    return max(0, damage - soak.successes) if soak else damage


def hit(sheet: Sheet, levels: int, kind: Wound, machine: str = "") -> Sheet:
    """Return the sheet with these levels lost by its character, or by the machine named."""
    if machine:
        return sheet.with_machine(damaged(sheet.machine(machine), levels))
    return sheet.but(wounds=health.hurt(sheet.wounds, levels, kind)[0])


def soak(sheet: Sheet, blow: Blow, dice: Dice) -> tuple[Sheet, d10.Roll | None]:
    """Return the sheet wounded by what is not soaked, and the soak roll if there were dice."""
    pool = soak_pool(sheet, blow.kind, blow.armour)
    rolled = Attempt(pool).roll(dice) if pool else None
    return hit(sheet, after_soak(blow.amount, rolled), blow.kind), rolled


def exchange(attack: Attack, defence: Defence, rules: HouseRules, dice: Dice) -> Exchange:
    attacked = attack.attempt.roll(dice)
    dodged = defence.dodge.roll(dice) if defence.dodge and attacked.successes else None
    successes = max(0, attacked.successes - (dodged.successes if dodged else 0))
    if not successes:
        return Exchange(attacked, dodged)
    if isinstance(attack.weapon, Effect):
        damage_roll, damage = None, attack.weapon.damage(successes, rules)
    else:
        damage_roll = d10.roll(dice, attack.damage_dice(successes), USUAL)
        damage = damage_roll.successes
    soaked = d10.roll(dice, defence.soak_dice, USUAL) if damage and defence.soak else None
    return Exchange(attacked, dodged, successes, damage_roll, damage, soaked)


@lru_cache(maxsize=1024)
def odds(attack: Attack, defence: Defence, rules: HouseRules) -> Odds:
    successes = attack.attempt.successes
    if defence.dodge:
        successes = _less(successes, defence.dodge.successes)
    if isinstance(effect := attack.weapon, Effect):
        damage = successes.map(lambda net: effect.damage(net, rules))
    else:
        damage = _rolled_damage(attack, successes)
    return Odds(successes.at_least(1), _less(damage, d10.successes(defence.soak_dice, USUAL)))


def _rolled_damage(attack: Attack, successes: Distribution) -> Distribution:
    """Return the odds of each amount of weapon damage, over every number of net successes."""
    pools = {net: d10.successes(attack.damage_dice(net), USUAL) for net in successes.ways}
    common = lcm(*(pool.all_ways for pool in pools.values()))
    return Distribution.from_pairs(
        (damage, successes.ways[net] * ways * (common // pool.all_ways))
        for net, pool in pools.items()
        for damage, ways in pool.ways.items()
    )


def _less(first: Distribution, second: Distribution) -> Distribution:
    return first.combined(second, lambda mine, theirs: max(0, mine - theirs))
