"""A table's own roles, and its moves: basic stunts that everyone there has."""

import re
from collections.abc import Iterable, Sequence
from typing import Self

from pydantic import model_validator

from rules.fudge.stunts import BASIC, OTHER_NAMES, Prompts
from rules.fudge.traits import LEVELS, Approach, Role, read_approach
from rules.homebrew import Addition, Part
from rules.model import Phrase
from rules.refusal import Refusal
from rules.text import tidy

_SPREAD = ("great", "good", "mediocre")
_OUTCOME_LABEL = re.compile(r"^(full|partial|fail(ure)?)( success)? ?:\s*", re.IGNORECASE)


class OwnRole(Addition):
    kind = "role"
    asks = (Part("Its Great, Good and Mediocre approaches", "Quick, Careful, Forceful"),)
    taken = (*Role, "None")

    great: Approach
    good: Approach
    mediocre: Approach

    @model_validator(mode="after")
    def _three_approaches(self) -> Self:
        if len({self.great, self.good, self.mediocre}) < len(_SPREAD):
            raise ValueError("a quick build has three different approaches")
        return self

    @classmethod
    def from_parts(cls, name: str, parts: Sequence[str]) -> Self:
        """The approaches come best first, unless each has its level beside it."""
        words = [word for word in re.findall(r"\w+", parts[0].lower()) if word != "and"]
        levels = [word for word in words if word in _SPREAD] or list(_SPREAD)
        approaches = [read_approach(word) for word in words if word not in _SPREAD]
        if not len(approaches) == len(set(approaches)) == len(levels) == len(set(levels)) == 3:
            raise Refusal(
                "A quick build is three different approaches, as in: Great Quick, Good Careful,"
                " Mediocre Forceful"
            )
        return cls.model_validate({"name": name, **dict(zip(levels, approaches, strict=True))})

    @property
    def leanings(self) -> list[Approach]:
        fair = [each for each in Approach if each not in (self.great, self.good, self.mediocre)]
        return [self.great, self.good, *fair, self.mediocre]

    @property
    def parts(self) -> Sequence[str]:
        return [f"Great {self.great}, Good {self.good}, Mediocre {self.mediocre}"]

    @property
    def text(self) -> str:
        return f"The quick build is {self.details}. It has a stunt tree for the table to write."


class Move(Addition):
    kind = "move"
    asks = (
        Part("On a full success", "You lose them"),
        Part("On a partial success", "You lose them, and a wheel"),
        Part("On a failure", "You are boxed in"),
        Part("What it is for", "Shake off a pursuer", required=False),
    )
    taken = (*BASIC, *(n for names in OTHER_NAMES.values() for n in names), *Approach, *LEVELS)

    full: Phrase
    partial: Phrase
    failure: Phrase
    purpose: Phrase | None = None

    @classmethod
    def split(cls, details: str) -> list[str]:
        """Bars are hard to find on a phone, so semicolons or slashes will do."""
        return details.split(next((mark for mark in "|\n;/" if mark in details), "|"))

    @classmethod
    def from_parts(cls, name: str, parts: Sequence[str]) -> Self:
        *outcomes, purpose = parts
        full, partial, failure = (tidy(_OUTCOME_LABEL.sub("", o), "An outcome") for o in outcomes)
        about = tidy(purpose, "What a move is for") if purpose else None
        return cls(name=name, full=full, partial=partial, failure=failure, purpose=about)

    @property
    def prompts(self) -> Prompts:
        return Prompts(self.purpose or "", self.full, self.partial, self.failure)

    @property
    def parts(self) -> Sequence[str]:
        return [self.full, self.partial, self.failure, self.purpose or ""]

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.purpose, *self.prompts.outcome_lines]))


Own = OwnRole | Move


def moves_in(own: Iterable[Own]) -> dict[str, Prompts]:
    return {each.name: each.prompts for each in own if isinstance(each, Move)}


def roles_in(own: Iterable[Own]) -> dict[str, OwnRole]:
    return {each.name: each for each in own if isinstance(each, OwnRole)}
