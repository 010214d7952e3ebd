"""Checks, saving throws and attacks, each on a d20."""

from fractions import Fraction
from typing import NamedTuple

from rules.agents import bonuses, derived, gear
from rules.agents.abilities import CONTROLS, Ability
from rules.agents.attributes import Attribute
from rules.agents.bonuses import Help
from rules.agents.derived import STANCE_ATTACK, Bonus, total
from rules.agents.gear import NO_KIT, Arms, Kit
from rules.agents.house_rules import HouseRules
from rules.agents.rounds import engage
from rules.agents.sheet import Sheet, Weapon
from rules.dice.source import Dice
from rules.modifiers import NO_MODIFIERS, Modifiers
from rules.refusal import Refusal

SAVING_THROW = "Saving throw"


class Roll(NamedTuple):
    face: int
    bonuses: list[Bonus]
    target: int
    under: bool = False  # the bonuses raise the target, which the die must not pass
    modifiers: Modifiers = NO_MODIFIERS  # of conditions and items; the numbers are in `bonuses`
    dropped: int | None = None  # the other die, with advantage or disadvantage

    @property
    def total(self) -> int:
        return self.face if self.under else self.face + total(self.bonuses)

    @property
    def needed(self) -> int:
        return self.target + total(self.bonuses) if self.under else self.target

    @property
    def success(self) -> bool:
        return self.total <= self.needed if self.under else self.total >= self.needed

    @property
    def chance(self) -> Fraction:
        faces = self.needed if self.under else 21 - self.target + total(self.bonuses)
        once = Fraction(max(0, min(20, faces)), 20)
        return {1: 1 - (1 - once) ** 2, 0: once, -1: once**2}[self.modifiers.edge]

    def against(self, target: int) -> "Roll":
        return self._replace(target=target)


class Damage(NamedTuple):
    faces: list[int]
    sides: int
    bonuses: list[Bonus]

    @property
    def total(self) -> int:
        return max(1, sum(self.faces) + total(self.bonuses))


class Attack(NamedTuple):
    """An attack that has been declared. One roll to hit and one of damage serve all its targets."""

    to_hit: list[Bonus]
    to_damage: list[Bonus]
    kind: str | None  # the type of damage, from a Control power or the weapon
    affects: list[str]
    arms: Arms
    modifiers: Modifiers

    def roll_to_hit(self, dice: Dice, armor_class: int = 0) -> Roll:
        return _d20(dice, self.to_hit, armor_class, self.modifiers)

    def roll_damage(self, dice: Dice) -> Damage:
        return Damage(dice.roll(self.arms.number, self.arms.sides), self.arms.sides, self.to_damage)

    def chance(self, armor_class: int) -> Fraction:
        return Roll(0, self.to_hit, armor_class, modifiers=self.modifiers).chance

    def expected_damage(self, armor_class: int) -> float:
        """Estimate the average damage against this AC, to compare one attack with another."""
        rolled = self.arms.number * (self.arms.sides + 1) / 2
        return self.chance(armor_class) * max(1, rolled + total(self.to_damage))


def check(
    sheet: Sheet,
    attribute: Attribute,
    asked: Help,
    target: int | None,
    rules: HouseRules,
    dice: Dice,
    *,
    modifiers: Modifiers = NO_MODIFIERS,
) -> tuple[Sheet, Roll]:
    """Roll a check against `target`, or else the saving throw (by house rule, under the score)."""
    after, helped = bonuses.for_roll(sheet, asked, attribute, rules)
    helped += _circumstances(asked, modifiers)
    if rules.check == "roll_under" and target is None:
        score = sheet.attributes.score(attribute)
        return engage(after), _d20(dice, helped, score, modifiers, under=True)
    added = [*_natural(sheet, attribute), *helped]
    return engage(after), _d20(dice, added, target or derived.saving_throw(sheet), modifiers)


def save(
    sheet: Sheet,
    asked: Help,
    target: int | None,
    rules: HouseRules,
    dice: Dice,
    *,
    modifiers: Modifiers = NO_MODIFIERS,
) -> tuple[Sheet, Roll]:
    after, helped = bonuses.for_roll(sheet, asked, None, rules)
    helped += _circumstances(asked, modifiers)
    return after, _d20(dice, helped, target or derived.saving_throw(sheet), modifiers)


def attack(
    sheet: Sheet,
    asked: Help,
    rules: HouseRules,
    *,
    missile: bool = False,
    weapon: Weapon | None = None,
    targets: int = 1,
    kit: Kit = NO_KIT,
) -> tuple[Sheet, Attack]:
    """Declare an attack, unrolled. Return the sheet with its abilities used, and the attack."""
    _check_reach(asked, missile=missile, targets=targets)
    attribute: Attribute = "Dexterity" if missile else "Strength"
    after, helped = bonuses.for_roll(sheet, asked, attribute, rules)
    arms = gear.by_weight(weapon) if weapon else kit.weapon or gear.by_weight(sheet.weapon)
    natural, modifiers = _natural(sheet, attribute), kit.missile if missile else kit.melee
    both = [*_nonzero(Bonus(sheet.stance, STANCE_ATTACK[sheet.stance])), *helped]
    to_hit = _nonzero(Bonus("Attack bonus", derived.attack_bonus(sheet))) + natural + both
    to_hit += _circumstances(asked, modifiers)
    to_damage = _nonzero(Bonus(arms.name, arms.plus)) + (both if missile else natural + both)
    to_damage += gear.numbers(kit.damage, gear.EDGE_ON_DAMAGE)
    kind = next((each.detail for each in asked.abilities if each.acts_as in CONTROLS), arms.kind)
    helping = [*asked.abilities, derived.raising(sheet, attribute)]
    affects = [x for ability in helping if ability for x in ability.affects]
    after = after.this_round(attacks=after.attacks_made + 1)
    return engage(after), Attack(to_hit, to_damage, kind, affects, arms, modifiers)


def _d20(
    dice: Dice, added: list[Bonus], target: int, modifiers: Modifiers, *, under: bool = False
) -> Roll:
    """Roll a d20. With advantage keep the better of two, and with disadvantage the worse."""
    edge = modifiers.edge if modifiers.parts else 0
    if not edge:
        return Roll(dice.roll(1, 20)[0], added, target, under=under, modifiers=modifiers)
    kept, dropped = sorted(dice.roll(2, 20), reverse=(edge > 0) != under)
    return Roll(kept, added, target, under=under, modifiers=modifiers, dropped=dropped)


def _circumstances(asked: Help, modifiers: Modifiers) -> list[Bonus]:
    return _nonzero(Bonus("Modifier", asked.modifier)) + gear.numbers(modifiers)


def melee_only(ability: Ability) -> bool:
    return ability.is_power and "Ranged" not in ability.enhancements


def _check_reach(asked: Help, *, missile: bool, targets: int) -> None:
    if targets > 1 and not any("Burst" in each.enhancements for each in asked.abilities):
        raise Refusal("An attack has one target, unless it uses an ability that has Burst.")
    for ability in asked.abilities:
        if missile and melee_only(ability):
            raise Refusal(f"{ability.label} works only in melee until it is enhanced with Ranged.")


def _natural(sheet: Sheet, attribute: Attribute) -> list[Bonus]:
    return _nonzero(Bonus(attribute[:3], sheet.attributes.modifier(attribute)))


def _nonzero(bonus: Bonus) -> list[Bonus]:
    return [bonus] if bonus.amount else []
