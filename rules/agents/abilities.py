"""Specialties, powers, the augmentations that copy them, and enhancements."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, Self, get_args

from pydantic import Field, field_validator, model_validator

from rules import names
from rules.agents.origins import ABILITY_NOUN, Origin
from rules.homebrew import Addition, Part
from rules.model import Model, Name, Phrase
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
_WORKS_LIKE = re.compile(r"(.*\w.*?)[\s,;]*\bworks? like:? ([\w ]+)\.?", re.IGNORECASE)
_NO = re.compile(r"\b(no?|not|false|cannot|can'?t|never)\b")
_YES = re.compile(r"\b(y|yes|true|can|copy|copied|copyable)\b")


class OwnSpecialty(Addition):
    kind = "specialty"
    asks = (Part("Can an augmentation copy it? Yes or no", "yes"),)
    taken = (*EVERY_ABILITY, "Extra Effort")

    copied: bool

    @classmethod
    def from_parts(cls, name: str, parts: Sequence[str]) -> Self:
        answer = fold(parts[0])
        if not (_NO.search(answer) or _YES.search(answer)):
            raise Refusal(f"Say whether an augmentation can copy {name}: yes or no.")
        return cls(name=name, copied=not _NO.search(answer))

    @property
    def acts_as(self) -> str:
        return self.name

    @property
    def parts(self) -> Sequence[str]:
        return ["yes" if self.copied else "no"]

    @property
    def text(self) -> str:
        return f"Training that gives +{SPECIALTY_BONUS}. {_copying(self)}"


class OwnPower(Addition):
    kind = "power"
    asks = (
        Part("What it does", "Ride the wind on a cloak of feathers"),
        Part("A listed power that it works like", "Flight", required=False),
    )
    taken = OwnSpecialty.taken

    summary: Phrase
    like: Name | None = None

    @field_validator("like")
    @classmethod
    def _is_listed(cls, like: str | None) -> str | None:
        if like and like not in POWERS:
            raise ValueError("a power can work only like a listed one")
        return like

    @classmethod
    def from_parts(cls, name: str, parts: Sequence[str]) -> Self:
        """The line may end by saying what it works like."""
        summary, like = tidy(parts[0], "What a power does"), parts[1]
        said = None if like else _WORKS_LIKE.fullmatch(summary)
        if said and names.whole_matches(said[2], POWERS):
            summary, like = said[1], said[2]
        like = re.sub(r"^(works )?like ", "", like, flags=re.IGNORECASE)
        listed = names.find(like, list(POWERS), "listed power") if like else None
        return cls(name=name, summary=summary, like=listed)

    @property
    def acts_as(self) -> str:
        return self.like or self.name

    @property
    def copied(self) -> bool:
        return POWERS.get(self.acts_as, True)

    @property
    def parts(self) -> Sequence[str]:
        return [self.summary, self.like or ""]

    @property
    def text(self) -> str:
        like = f"It works like {self.like}. " if self.like else ""
        return f"{self.summary}\n{like}It starts at +{POWER_BONUS}. {_copying(self)}"


Own = OwnSpecialty | OwnPower


def _copying(own: Own) -> str:
    return f"An augmentation {'can' if own.copied else 'cannot'} copy it."


def own_named(name: str, own: Sequence[Own]) -> Own | None:
    return next((each for each in own if each.name == name), None)


def detail_of(name: str, own: Sequence[Own] = ()) -> Detail | None:
    """Return the choice that comes with the ability of that name, if it has one."""
    found = own_named(name, own)
    return DETAILS.get(found.acts_as if found else name)


def every_name(own: Sequence[Own]) -> list[str]:
    return [*(each.name for each in own), *sorted(EVERY_ABILITY)]


def open_to(origin: Origin, own: Sequence[Own] = ()) -> list[str]:
    """Return the names of the abilities that this origin can take, the table's own first."""
    is_copying = origin == "Artificial"
    fitting = [e for e in own if (e.copied if is_copying else e.kind == ABILITY_NOUN[origin])]
    return [*(each.name for each in fitting), *OPEN_TO[origin]]


class Ability(Model):
    name: Name
    detail: Name | None = None
    increases: tuple[Literal[1, 2], ...] = Field(default=(), max_length=7)  # what each one added
    enhancements: tuple[Enhancement, ...] = Field(default=(), max_length=4)
    affects: tuple[Name, ...] = Field(default=(), max_length=4)  # the X of each Affects X
    homebrew: Own | None = Field(default=None, frozen=True)  # unless it is a listed one

    @model_validator(mode="after")
    def _as_the_tables_allow(self) -> Self:
        if (self.name in EVERY_ABILITY) == bool(self.homebrew):
            raise ValueError(f"{self.name} is neither a specialty nor a power")
        if self.homebrew and self.homebrew.name != self.name:
            raise ValueError(f"{self.homebrew.name} is homebrew, and cannot be renamed")
        wanted = DETAILS.get(self.acts_as)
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
        return self.name in POWERS or isinstance(self.homebrew, OwnPower)

    @property
    def acts_as(self) -> str:
        """The name by which the rules know it: its own, or that of the power it works like."""
        return self.homebrew.acts_as if self.homebrew else self.name

    @property
    def duration(self) -> int:
        return self.enhancements.count("Duration")

    @property
    def identity(self) -> tuple[str, str]:
        """A key shared by abilities that count as the same. Smarts ignores its detail."""
        return self.acts_as, "" if self.acts_as == "Smarts" else fold(self.detail or "")


def split_list(typed: str) -> list[str]:
    """The parts of a list such as "Speed + Combat"."""
    return [part.strip() for part in re.split(r"[+,;&]| and ", typed) if part.strip()] or [typed]


def read_ability(
    typed: str, detail: str | None = None, own: Sequence[Own] = ()
) -> tuple[str, str | None]:
    """The name and any detail, from "flight", "Resistance (fire)" or "Combat speciality"."""
    if written := _WITH_DETAIL.fullmatch(typed):
        typed, inline = written[1], written[2].strip()
        if inline and detail and fold(inline) != fold(detail):
            raise Refusal("That names two different details. Give just one.")
        detail = inline or detail
    known = [*(each.name for each in own), *EVERY_ABILITY]
    if not names.whole_matches(typed, known):
        typed = _KIND_WORD.sub("", typed).strip() or typed
    name = names.find(typed, known, "ability")
    wanted = detail_of(name, own)
    if detail and not wanted:
        raise Refusal(f"{name} takes no detail. Only {listing(DETAILS)} do.")
    return name, read_detail(wanted, detail) if wanted and detail else None


def read_detail(wanted: Detail, typed: str) -> str:
    if wanted.closed:
        return names.find(typed, wanted.examples, wanted.noun)
    detail = tidy(typed, f"The {wanted.noun}", NAME_LIMIT)
    return next((each for each in wanted.examples if fold(each) == fold(detail)), detail)


def closed_to(origin: Origin, name: str, own: Sequence[Own] = ()) -> str:
    """Return why this origin cannot take that ability, or an empty string if it can."""
    if name in OPEN_TO[origin] or name in open_to(origin, own):
        return ""
    return f"{origin} agents cannot take {name} as their {ABILITY_NOUN[origin]}."
