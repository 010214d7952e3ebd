"""Weapons, armor and conditions: what bears on a fight from outside the sheet."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.agents.derived import Bonus
from rules.agents.sheet import Weapon
from rules.belongings import Item
from rules.modifiers import NO_MODIFIERS, Modifier, Modifiers
from rules.refusal import Refusal
from rules.text import clip, fold

WEAPON_DAMAGE: dict[Weapon, int] = {"light": -1, "normal": 0, "heavy": 1}
EDGE_ON_DAMAGE, EDGE_ON_AC = 1, 2  # what advantage is worth where no d20 is rolled

# The kinds of roll that a condition or an item can apply to, beside an attribute.
ATTACKS, CHECKS, DAMAGE, AC = "attacks", "checks", "damage", "AC"
SAVES = ("saves", "saving throws")
KINDS = (ATTACKS, CHECKS, *SAVES, DAMAGE, AC)

ORDINARY = (
    Item(name="Knife", damage="1d6-1"),
    Item(name="Baton", damage="1d6"),
    Item(name="Sword", damage="1d6"),
    Item(name="Pistol", damage="1d6"),
    Item(name="Bow", damage="1d6"),
    Item(name="Sledgehammer", damage="1d6+1"),
    Item(name="Rifle", damage="1d6+1"),
    Item(name="Leather jacket", armour=2),
    Item(name="Ballistic vest", armour=4),
    Item(name="Riot armor", armour=6),
    Item(name="Leather armor", armour=2),
    Item(name="Chain mail", armour=4),
    Item(name="Plate armor", armour=6),
    Item(name="Shield", armour=1),
)

_MOST_DICE, _MOST_PLUS, _SIDES = 10, 20, (2, 3, 4, 6, 8, 10, 12, 20)
_DAMAGE = re.compile(r"(\d{0,2}) ?d(\d{1,2})(?: ?([+-]) ?(\d{1,2}))?(?:,? ([^\W\d_][^\d]{0,39}))?")


class Arms(NamedTuple):
    """A weapon's damage."""

    name: str
    number: int = 1
    sides: int = 6
    plus: int = 0
    kind: str | None = None

    @property
    def dice(self) -> str:
        return f"{self.number}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    @property
    def damage(self) -> str:
        return f"{self.dice} {self.kind}" if self.kind else self.dice


class Kit(NamedTuple):
    """What someone has equipped, and the conditions that they are under."""

    weapon: Arms | None = None
    armor: Modifiers = NO_MODIFIERS
    melee: Modifiers = NO_MODIFIERS
    missile: Modifiers = NO_MODIFIERS
    damage: Modifiers = NO_MODIFIERS

    @property
    def ac(self) -> int:
        return self.armor.total + EDGE_ON_AC * self.armor.edge


NO_KIT = Kit()


def kit(weapon: Item | None, worn: Modifiers, modifiers: Callable[..., Modifiers]) -> Kit:
    """Gather equipment and conditions. A modifier affects damage or AC only if it names them."""
    everywhere = modifiers().parts

    def only(kind: str) -> tuple[Modifier, ...]:
        return tuple(part for part in modifiers(kind).parts if part not in everywhere)

    return Kit(
        weapon=read_arms(weapon.name, weapon.damage or "") if weapon else None,
        armor=Modifiers(worn.parts + only(AC)),
        melee=modifiers(ATTACKS, "Strength"),
        missile=modifiers(ATTACKS, "Dexterity"),
        damage=Modifiers(only(DAMAGE)),
    )


def by_weight(weapon: Weapon) -> Arms:
    return Arms(f"{weapon.title()} weapon", plus=WEAPON_DAMAGE[weapon])


def read_arms(name: str, typed: str) -> Arms | None:
    """Read a weapon's damage, such as "heavy", "1d6+1" or "2d6 fire". Return None if it is not."""
    text = fold(typed)
    for weapon in WEAPON_DAMAGE:
        if text == weapon:
            return by_weight(weapon)._replace(name=name)
    written = _DAMAGE.fullmatch(text.removesuffix(" damage"))
    if written is None:
        return None
    count, sides, plus = int(written[1] or 1), int(written[2]), int(written[4] or 0)
    if not (1 <= count <= _MOST_DICE and sides in _SIDES and plus <= _MOST_PLUS):
        return None
    return Arms(name, count, sides, -plus if written[3] == "-" else plus, written[5])


def read_damage(typed: str) -> str:
    """Return typed damage as an item stores it, such as "1d6+1" for "heavy", or refuse it."""
    if arms := read_arms("", typed):
        return arms.damage
    raise Refusal(
        f"Give the damage as light, normal or heavy, or as up to {_MOST_DICE} dice with up to"
        f" {_MOST_PLUS} added and any type: 1d6+1 or 2d6 fire."
    )


def numbers(modifiers: Modifiers, edge_worth: int = 0) -> list[Bonus]:
    """Return the numeric modifiers as bonuses. Advantage counts as a bonus of `edge_worth`."""
    added = [
        Bonus(clip(name, 30), value) for name, value in modifiers.parts if isinstance(value, int)
    ]
    if edge_worth and modifiers.edge:
        added.append(Bonus(edge_sources(modifiers), edge_worth * modifiers.edge))
    return added


def edge_sources(modifiers: Modifiers) -> str:
    """List each advantage and disadvantage, as "Prone (disadvantage)", even if they cancel."""
    edges = [(name, value) for name, value in modifiers.parts if isinstance(value, str)]
    return ", ".join(f"{clip(name, 30)} ({value})" for name, value in edges)
