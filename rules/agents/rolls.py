"""Checks, saving throws and attacks, each on a d20."""

from fractions import Fraction
from typing import NamedTuple

from rules.agents import bonuses, derived
from rules.agents.abilities import CONTROLS, Ability
from rules.agents.attributes import Attribute
from rules.agents.bonuses import Help
from rules.agents.derived import STANCE_ATTACK, Bonus, total
from rules.agents.house_rules import HouseRules
from rules.agents.rounds import engage
from rules.agents.sheet import Sheet, Weapon
from rules.dice.source import Dice
from rules.refusal import Refusal

SAVING_THROW = "Saving throw"

WEAPON_DAMAGE: dict[Weapon, int] = {"light": -1, "normal": 0, "heavy": 1}

_REACHING = (*CONTROLS, "Telekinesis")  # powers that strike by themselves


class Roll(NamedTuple):
    face: int
    bonuses: list[Bonus]
    target: int
    under: bool = False  # the bonuses raise the target, which the die must not pass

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
        return Fraction(max(0, min(20, faces)), 20)

    def against(self, target: int) -> "Roll":
        return self._replace(target=target)


class Attack(NamedTuple):
    """An attack that has been declared. One d20 and one d6 serve all of its targets."""

    to_hit: list[Bonus]
    to_damage: list[Bonus]
    kind: str | None  # the type of damage that a Control power gives it
    affects: list[str]

    def roll_to_hit(self, dice: Dice) -> Roll:
        return Roll(dice.roll(1, 20)[0], self.to_hit, 0)

    def roll_damage(self, dice: Dice) -> "Damage":
        return Damage(dice.roll(1, 6)[0], self.to_damage)


class Damage(NamedTuple):
    face: int
    bonuses: list[Bonus]

    @property
    def total(self) -> int:
        return max(1, self.face + total(self.bonuses))


def check(
    sheet: Sheet,
    attribute: Attribute,
    asked: Help,
    target: int | None,
    rules: HouseRules,
    dice: Dice,
) -> tuple[Sheet, Roll]:
    """Reach the saving throw number, or the GM's target; by house rule, roll under the score."""
    after, helped = bonuses.for_roll(sheet, asked, attribute, rules)
    helped += _nonzero(Bonus("Modifier", asked.modifier))
    [face] = dice.roll(1, 20)
    if rules.check == "roll_under" and target is None:
        return engage(after), Roll(face, helped, sheet.attributes.score(attribute), under=True)
    added = [*_natural(sheet, attribute), *helped]
    return engage(after), Roll(face, added, target or derived.saving_throw(sheet))


def save(
    sheet: Sheet, asked: Help, target: int | None, rules: HouseRules, dice: Dice
) -> tuple[Sheet, Roll]:
    after, helped = bonuses.for_roll(sheet, asked, None, rules)
    helped += _nonzero(Bonus("Modifier", asked.modifier))
    [face] = dice.roll(1, 20)
    return after, Roll(face, helped, target or derived.saving_throw(sheet))


def attack(
    sheet: Sheet,
    asked: Help,
    rules: HouseRules,
    *,
    missile: bool = False,
    weapon: Weapon | None = None,
    targets: int = 1,
) -> tuple[Sheet, Attack]:
    """Abilities and stance count on both hit and damage. Dexterity counts only to hit."""
    _check_reach(asked, missile=missile, targets=targets)
    attribute: Attribute = "Dexterity" if missile else "Strength"
    after, helped = bonuses.for_roll(sheet, asked, attribute, rules)
    natural, weapon = _natural(sheet, attribute), weapon or sheet.weapon
    both = [*_nonzero(Bonus(sheet.stance, STANCE_ATTACK[sheet.stance])), *helped]
    to_hit = _nonzero(Bonus("Attack bonus", derived.attack_bonus(sheet))) + natural + both
    to_hit += _nonzero(Bonus("Modifier", asked.modifier))
    to_damage = _nonzero(Bonus(f"{weapon.title()} weapon", WEAPON_DAMAGE[weapon]))
    to_damage += both if missile else natural + both
    kind = next((each.detail for each in asked.abilities if each.name in CONTROLS), None)
    helping = [*asked.abilities, derived.raising(sheet, attribute)]
    affects = [x for ability in helping if ability for x in ability.affects]
    return engage(after), Attack(to_hit, to_damage, kind, affects)


def melee_only(ability: Ability) -> bool:
    return ability.name in _REACHING and "Ranged" not in ability.enhancements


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
