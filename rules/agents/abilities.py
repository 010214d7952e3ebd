"""Specialties, powers, the augmentations that copy them, and enhancements."""

import re
from typing import Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from rules import names
from rules.agents.origins import ABILITY_NOUN, Origin
from rules.model import Model, Name
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, listing, tidy

# Each name, and whether an augmentation can copy it.
SPECIALTIES = {
    "Athletics": True,
    "Business": False,
    "Combat": True,
    "Contacts": False,
    "Investigation": False,
    "Law": False,
    "Linguistics": True,
    "Medicine": True,
    "Occult": False,
    "Science": False,
    "Stealth": True,
    "Tactics": True,
    "Technology": True,
    "Vehicles": True,
}
POWERS = {
    "Aquatic": True,
    "Element Control": True,
    "Energy Control": True,
    "Flight": True,
    "Healing": True,
    "Material Mimicry": False,
    "Matter Control": True,
    "Resistance": True,
    "Smarts": True,
    "Speed": True,
    "Strength": True,
    "Telekinesis": True,
    "Toughness": True,
}
EVERY_ABILITY = SPECIALTIES | POWERS
OPEN_TO: dict[Origin, tuple[str, ...]] = {
    "Artificial": tuple(sorted(name for name, copied in EVERY_ABILITY.items() if copied)),
    "Trained": tuple(SPECIALTIES),
    "Transformed": tuple(POWERS),
}
CONTROLS = ("Element Control", "Energy Control", "Matter Control")

# What Derring adds when it makes an attack for someone. A player may justify any other.
FIGHTING = ("Combat", "Tactics", "Speed", "Strength", "Telekinesis", "Material Mimicry", *CONTROLS)

SPECIALTY_BONUS, POWER_BONUS, POWER_INCREASE = 2, 4, 2

Enhancement = Literal["Ranged", "Affects Others", "Burst", "Affects X", "Duration"]
ENHANCEMENTS: tuple[Enhancement, ...] = get_args(Enhancement)
REPEATABLE = ("Affects X", "Duration")


class Detail(NamedTuple):
    """A choice that comes with an ability, such as the element that it controls."""

    noun: str
    examples: tuple[str, ...]
    closed: bool = False  # nothing but the examples will do


ELEMENTS = ("fire", "air", "earth", "water")
ENERGIES = ("electricity", "kinetic", "magnetic", "light", "sound", "cold", "radiation")
MATERIALS = ("wood", "stone", "steel", "silk", "glass", "rubber", "ice")
DAMAGE_TYPES = ELEMENTS + ENERGIES + MATERIALS

DETAILS = {
    "Element Control": Detail("element", ELEMENTS, closed=True),
    "Energy Control": Detail("energy", ENERGIES),
    "Material Mimicry": Detail("material", MATERIALS),
    "Matter Control": Detail("material", MATERIALS),
    "Resistance": Detail("element, energy or material", DAMAGE_TYPES),
    "Smarts": Detail("attribute", ("Intelligence", "Wisdom"), closed=True),
}
AFFECTS_X = Detail("resistance or immunity", ("Toughness", "Resistance", *DAMAGE_TYPES))

_KIND_WORD = re.compile(r"\b(special(?:i?ty)|power|augmentation)\b", re.IGNORECASE)
_WITH_DETAIL = re.compile(r"([^(:]*)[(:](.*?)\)?\s*", re.DOTALL)


class Ability(Model):
    name: Name
    detail: Name | None = None
    increases: tuple[Literal[1, 2], ...] = Field(default=(), max_length=7)  # what each one added
    enhancements: tuple[Enhancement, ...] = Field(default=(), max_length=4)
    affects: tuple[Name, ...] = Field(default=(), max_length=4)  # the X of each Affects X

    @model_validator(mode="after")
    def _as_the_tables_allow(self) -> Self:
        if self.name not in EVERY_ABILITY:
            raise ValueError(f"{self.name} is neither a specialty nor a power")
        wanted = DETAILS.get(self.name)
        if bool(wanted) != bool(self.detail):
            raise ValueError(f"{self.name} takes {f'one {wanted.noun}' if wanted else 'no detail'}")
        if wanted and wanted.closed and self.detail not in wanted.examples:
            raise ValueError(f"{self.name} takes {listing(wanted.examples, 'or')}")
        if self.enhancements or self.affects:
            single = [each for each in self.enhancements if each not in REPEATABLE]
            if not self.is_power:
                raise ValueError(f"{self.name} is a specialty, so it cannot be enhanced")
            if len(set(single)) < len(single):
                raise ValueError(f"only {listing(REPEATABLE)} can be taken twice")
            if self.enhancements.count("Affects X") != len(self.affects):
                raise ValueError("each Affects X needs one entry in affects")
        return self

    @property
    def label(self) -> str:
        return f"{self.name} ({self.detail})" if self.detail else self.name

    @property
    def is_power(self) -> bool:
        return self.name in POWERS

    @property
    def duration(self) -> int:
        return self.enhancements.count("Duration")

    @property
    def identity(self) -> tuple[str, str]:
        """A key shared by abilities that count as the same. Smarts ignores its detail."""
        return self.name, "" if self.name == "Smarts" else fold(self.detail or "")


def split_list(typed: str) -> list[str]:
    """The parts of a list such as "Speed + Combat"."""
    return [part.strip() for part in re.split(r"[+,;&]| and ", typed) if part.strip()] or [typed]


def read_ability(typed: str, detail: str | None = None) -> tuple[str, str | None]:
    """The name and any detail, from "flight", "Resistance (fire)" or "Combat speciality"."""
    if written := _WITH_DETAIL.fullmatch(typed):
        typed, inline = written[1], written[2].strip()
        if inline and detail and fold(inline) != fold(detail):
            raise Refusal("That names two different details. Give just one.")
        detail = inline or detail
    name = names.find(_KIND_WORD.sub("", typed).strip() or typed, list(EVERY_ABILITY), "ability")
    if detail and name not in DETAILS:
        raise Refusal(f"{name} takes no detail. Only {listing(DETAILS)} do.")
    return name, read_detail(DETAILS[name], detail) if detail else None


def read_detail(wanted: Detail, typed: str) -> str:
    if wanted.closed:
        return names.find(typed, wanted.examples, wanted.noun)
    detail = tidy(typed, f"The {wanted.noun}", NAME_LIMIT)
    return next((each for each in wanted.examples if fold(each) == fold(detail)), detail)


def closed_to(origin: Origin, name: str) -> str:
    """Return why this origin cannot take that ability, or an empty string if it can."""
    if name in OPEN_TO[origin]:
        return ""
    return f"{origin} agents cannot take {name} as their {ABILITY_NOUN[origin]}."
