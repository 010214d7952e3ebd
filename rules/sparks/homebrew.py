"""A table's own Talents, Skills and Knowledges."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, Self

from pydantic import field_validator

from rules import names
from rules.homebrew import Addition, Part
from rules.refusal import Refusal
from rules.sparks.traits import ABILITY_GROUPS, ATTRIBUTES, SPELLINGS, known_trait

_USUAL_ATTRIBUTES = {"Talents": "Wits", "Skills": "Dexterity", "Knowledges": "Intelligence"}


class OwnAbility(Addition):
    kind = "ability"
    asks = (
        Part("Talent, Skill or Knowledge", "Skill"),
        Part("The Attribute that it usually goes with", "Dexterity", required=False),
    )
    taken = tuple(spelling.title() for spelling in SPELLINGS)

    group: Literal["Talents", "Skills", "Knowledges"]
    attribute: str  # what a one-tap roll pairs it with

    @field_validator("name")
    @classmethod
    def _is_new(cls, name: str) -> str:
        if known := known_trait(name):
            raise ValueError(f"{name} cannot be a new Ability: it means {known}")
        return name

    @field_validator("attribute")
    @classmethod
    def _is_an_attribute(cls, attribute: str) -> str:
        if attribute not in ATTRIBUTES:
            raise ValueError("an Ability goes with one of the nine Attributes")
        return attribute

    @classmethod
    def split(cls, details: str) -> list[str]:
        words = re.findall(r"\w+", details)
        return [word for word in words if word.lower() not in ("a", "with", "and")]

    @classmethod
    def from_parts(cls, name: str, parts: Sequence[str]) -> Self:
        groups = names.matches(parts[0], ABILITY_GROUPS)
        if len(groups) != 1:
            raise Refusal(f"Say first whether {name} is a Talent, a Skill or a Knowledge.")
        attribute = names.find(parts[1] or _USUAL_ATTRIBUTES[groups[0]], ATTRIBUTES, "Attribute")
        return cls.model_validate({"name": name, "group": groups[0], "attribute": attribute})

    @property
    def parts(self) -> Sequence[str]:
        return [self.group.removesuffix("s"), self.attribute]

    @property
    def text(self) -> str:
        return f"A {self.parts[0]}, which is usually rolled with {self.attribute}."


def ability_groups(own: Iterable[OwnAbility]) -> dict[str, dict[str, str]]:
    """The Talents, Skills and Knowledges with these among them, each with its usual Attribute."""
    groups = dict(ABILITY_GROUPS)
    for each in own:
        groups[each.group] = groups[each.group] | {each.name: each.attribute}
    return groups
