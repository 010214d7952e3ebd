"""Weapons and armour, and how a weapon's damage is written."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.belongings import Item
from rules.refusal import Refusal
from rules.sparks.health import WOUNDS, Wound
from rules.text import fold


class Weapon(NamedTuple):
    name: str
    ability: str  # rolled with Dexterity
    dice: int  # of damage
    adds_strength: bool
    wound: Wound


FIST = Weapon("Fist", "Brawl", 0, adds_strength=True, wound="bashing")
WEAPONS = (
    FIST,
    Weapon("Club", "Melee", 2, adds_strength=True, wound="bashing"),
    Weapon("Knife", "Melee", 1, adds_strength=True, wound="lethal"),
    Weapon("Sword", "Melee", 2, adds_strength=True, wound="lethal"),
    Weapon("Thrown knife", "Athletics", 1, adds_strength=True, wound="lethal"),
    Weapon("Pistol", "Firearms", 4, adds_strength=False, wound="lethal"),
    Weapon("Rifle", "Firearms", 8, adds_strength=False, wound="lethal"),
)
ARMOUR = {"Leather coat": 1, "Mail shirt": 2, "Breastplate": 3, "Plate armour": 4}  # dice of soak
MOST_WEAPON_DICE, MOST_ARMOUR = 20, 10

_ABILITIES = ("Brawl", "Melee", "Firearms", "Athletics")
_WOUNDS: dict[str, Wound] = {
    spelling: kind for kind in WOUNDS for spelling in (kind, kind[0], kind[:3], kind[:4])
}
_DAMAGE = re.compile(
    rf"(?P<strength>str(?:ength)?)? ?\+? ?(?:(?P<dice>\d{{1,3}}) ?(?:d10|dice|die)?)?[ ,(/]*"
    rf"(?P<wound>{'|'.join(_WOUNDS)})?[ ,()]*(?P<ability>{'|'.join(_ABILITIES).lower()}|thrown)?\)?"
)


def write_damage(weapon: Weapon) -> str:
    """Return a weapon's damage as text, such as "Strength + 2 lethal, Melee"."""
    dice = str(weapon.dice)
    if weapon.adds_strength:
        dice = f"Strength + {dice}" if weapon.dice else "Strength"
    return f"{dice} {weapon.wound}, {weapon.ability}"


@lru_cache(maxsize=256)
def read_weapon(name: str, damage: str) -> Weapon:
    """Parse typed damage. The defaults are lethal, and Melee with Strength or else Firearms."""
    read = _DAMAGE.fullmatch(fold(damage))
    dice = int(read["dice"] or 0) if read else 0
    if read is None or not (read["strength"] or dice) or dice > MOST_WEAPON_DICE:
        raise Refusal(
            f"A weapon's damage is up to {MOST_WEAPON_DICE} dice and a kind, such as 4 lethal or"
            " Strength + 2 bashing. It may end with Brawl, Melee, Firearms or thrown."
        )
    usual = "Melee" if read["strength"] else "Firearms"
    ability = "Athletics" if read["ability"] == "thrown" else (read["ability"] or usual).title()
    wound = _WOUNDS[read["wound"] or "lethal"]
    return Weapon(name, ability, dice, adds_strength=bool(read["strength"]), wound=wound)


ORDINARY = (
    *(Item(name=each.name, damage=write_damage(each)) for each in WEAPONS if each != FIST),
    *(Item(name=name, armour=dice) for name, dice in ARMOUR.items()),
)
