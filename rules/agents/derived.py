"""The numbers that follow from a sheet, with every power that is always on."""

from collections.abc import Iterable
from typing import NamedTuple

from rules import names
from rules.agents import origins
from rules.agents.abilities import CONTROLS, Ability
from rules.agents.attributes import Attribute
from rules.agents.sheet import UNARMORED, Boosted, Sheet, Stance
from rules.text import fold

BASE_MOVEMENT, POUNDS_PER_POINT = 12, 10
STANCE_ATTACK: dict[Stance, int] = {"Offensive": 1, "Normal": 0, "Defensive": -1}  # AC: the reverse


class Bonus(NamedTuple):
    source: str
    amount: int


class Movement(NamedTuple):
    ground: int
    swim: int
    fly: int | None


def total(bonuses: Iterable[Bonus]) -> int:
    return sum(bonus.amount for bonus in bonuses)


def saving_throw(sheet: Sheet) -> int:
    if sheet.origin:
        return origins.row(sheet.origin, sheet.level).save
    return max(2, 19 - (sheet.hit_dice or 0))


def attack_bonus(sheet: Sheet) -> int:
    return origins.row(sheet.origin, sheet.level).attack if sheet.origin else sheet.hit_dice or 0


def armor_class(sheet: Sheet) -> int:
    """Return the ascending AC, without equipment: the total that an attack must reach."""
    worn = UNARMORED + sheet.armor + sheet.attributes.modifier("Dexterity")
    return worn - STANCE_ATTACK[sheet.stance] + boost(sheet, "AC")


def descending(ascending: int) -> int:
    return 19 - ascending


def movement(sheet: Sheet) -> Movement:
    ground = BASE_MOVEMENT + sheet.bonus_of("Speed") + boost(sheet, "movement")
    flight = sheet.bonus_of("Flight")
    swim = ground // 2 + sheet.bonus_of("Aquatic")
    return Movement(ground, swim, ground + flight if flight else None)


def lift(sheet: Sheet) -> int:
    """The pounds that Telekinesis can lift."""
    return sheet.bonus_of("Telekinesis") * POUNDS_PER_POINT


def healing(bonus: int, *, full: bool) -> int:
    """Return the HP that Healing restores: its whole bonus if `full`, and otherwise half."""
    return bonus if full else bonus // 2


def raising(sheet: Sheet, attribute: Attribute | None) -> Ability | None:
    """Return the power (Strength or Smarts) that always adds to this attribute, if any."""
    if attribute == "Strength":
        return sheet.having("Strength")
    smarts = sheet.having("Smarts")
    return smarts if smarts and smarts.detail == attribute else None


def modifier(sheet: Sheet, attribute: Attribute) -> int:
    power = raising(sheet, attribute)
    return sheet.attributes.modifier(attribute) + (sheet.bonus(power) if power else 0)


def stops(sheet: Sheet, ability: Ability) -> int:
    """How much of each hit an ability stops, if the damage is of its type."""
    if ability.acts_as == "Toughness":
        return sheet.bonus(ability) // 2
    return sheet.bonus(ability) if ability.acts_as in (*CONTROLS, "Resistance") else 0


def protections(sheet: Sheet, kind: str | None) -> list[Ability]:
    """The abilities that reduce damage of this type."""
    return [
        ability
        for ability in sheet.abilities
        if stops(sheet, ability) and (not ability.detail or (kind and means(kind, ability.detail)))
    ]


def means(typed: str, word: str) -> bool:
    """Whether typed text stands for a word, as "Fire damage" does for fire."""
    return f" {fold(word)} " in f" {fold(typed)} " or bool(names.matches(typed, [word]))


def boost(sheet: Sheet, value: Boosted) -> int:
    return sum(effect.amount for effect in sheet.effects if effect.on == value)
