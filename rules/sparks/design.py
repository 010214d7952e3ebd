"""A machine's design, and what it costs."""

from functools import lru_cache
from itertools import zip_longest
from math import ceil, floor
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from rules.model import Model
from rules.refusal import Refusal
from rules.spans import DAY, HOUR, WEEK
from rules.sparks.d10 import EASIEST, HARDEST, USUAL
from rules.sparks.effects import (
    DESCRIPTION_LIMIT,
    EFFECT_LIMIT,
    MOST_EFFECTS,
    POINTS_PER_SPARK,
    Effect,
    Purpose,
    read_effects,
    write_effects,
)
from rules.sparks.house_rules import HouseRules
from rules.text import UNPRINTABLE, tidy

Uses = Literal[5, 10, 15, 20, 25, "unlimited"]

MOST_SPARK = 20
BASE_DIFFICULTY, BASE_SIZE = 8, 5
DIFFICULTIES = range(4, 11)
USES: tuple[Uses, ...] = (5, 10, 15, 20, 25, "unlimited")  # each costs its place in this list

ROUND = 0  # the clock counts no less than minutes


class Haste(NamedTuple):
    formulating: int  # minutes
    building: int


# Each row costs its place in this list.
HASTE = (
    Haste(DAY, WEEK),
    Haste(12 * HOUR, DAY),
    Haste(HOUR, 12 * HOUR),
    Haste(10, HOUR),
    Haste(1, 10),
    Haste(ROUND, 1),
)

SIZES = {
    1: "a thimble",
    2: "a teapot",
    3: "a musket",
    4: "a cello",
    5: "a person",
    6: "a wardrobe",
    7: "a carriage",
    8: "a locomotive",
    9: "an airship",
    10: "a castle",
}


@lru_cache(maxsize=1024)
def _tidy(text: str) -> str:
    try:
        return write_effects(read_effects(text))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


Description = Annotated[str, Field(max_length=DESCRIPTION_LIMIT, pattern=rf"^[^\n{UNPRINTABLE}]*$")]


class Design(Model):
    effect: Annotated[str, Field(max_length=EFFECT_LIMIT), AfterValidator(_tidy)]  # the Spheres
    activation: int = Field(default=1, ge=1, le=MOST_SPARK)  # dice
    difficulty: int = Field(default=BASE_DIFFICULTY, ge=DIFFICULTIES[0], le=DIFFICULTIES[-1])
    uses: Uses = 5
    size: int = Field(default=BASE_SIZE, ge=min(SIZES), le=max(SIZES))
    haste: int = Field(default=0, ge=0, lt=len(HASTE))
    # These go with the Effects, in order. They are free, and can be changed at any time.
    purposes: tuple[Purpose | None, ...] = Field(default=(), max_length=MOST_EFFECTS)
    descriptions: tuple[Description, ...] = Field(default=(), max_length=MOST_EFFECTS)

    @staticmethod
    def of(effects: tuple[Effect, ...]) -> "Design":
        return Design(effect=write_effects(effects)).with_effects(effects)

    def with_effects(self, effects: tuple[Effect, ...]) -> "Design":
        purposes = [effect.chosen for effect in effects]
        descriptions = [effect.description for effect in effects]
        return self.but(
            effect=write_effects(effects),
            purposes=purposes if any(purposes) else (),
            descriptions=descriptions if any(descriptions) else (),
        )

    def with_effect(self, at: int, changed: Effect) -> "Design":
        """The design with one Effect changed. One with no Spheres left is taken out."""
        effects = (*self.effects[:at], changed, *self.effects[at + 1 :])
        return self.with_effects(tuple(effect for effect in effects if effect.ranks))

    @property
    def effects(self) -> tuple[Effect, ...]:
        parts = zip_longest(read_effects(self.effect), self.purposes, self.descriptions)
        return tuple(Effect(each.ranks, why, told or "") for each, why, told in parts if each)

    def is_same_as(self, other: "Design") -> bool:
        """Whether they have the same options, and the same Spheres and Effects in any order."""
        return _options(self) == _options(other) and _ranks(self.effect) == _ranks(other.effect)

    @property
    def is_weapon(self) -> bool:
        return any(effect.purpose == "weapon" for effect in self.effects)

    @property
    def stability(self) -> int:
        """The damage that breaks it: its size up to 5, and 4 more for each size above that."""
        return self.size if self.size <= BASE_SIZE else BASE_SIZE + 4 * (self.size - BASE_SIZE)

    @property
    def to_hit(self) -> int:
        return max(EASIEST, USUAL + BASE_SIZE - self.size)

    @property
    def to_conceal(self) -> int | None:
        return HARDEST - (BASE_SIZE - self.size) if self.size <= BASE_SIZE else None

    @property
    def spark_needed(self) -> int:
        return max(self.activation, *(effect.spark_needed for effect in self.effects))


_options = attrgetter("activation", "difficulty", "uses", "size", "haste")


def _ranks(effects: str) -> object:
    return sorted(sorted(effect.ranks) for effect in read_effects(effects))


def described(design: Design, typed: str) -> Design:
    """The design with a line of description for each Effect, in order. A line may be blank."""
    lines, effects = typed.rstrip().splitlines(), design.effects
    if len(effects) == 1:
        lines = [" ".join(lines)]
    if len(lines) > len(effects):
        raise Refusal(
            f"That is {len(lines)} lines, for {len(effects)} Effects. Give each one line."
        )
    told = [
        tidy(line, "A description", DESCRIPTION_LIMIT) if line.strip() else "" for line in lines
    ]
    pairs = zip(effects, [*told, *[""] * len(effects)], strict=False)
    return design.with_effects(tuple(effect._replace(description=line) for effect, line in pairs))


class Quote(NamedTuple):
    """What each part of a design costs, in Machine Points."""

    effects: tuple[int, ...]
    activation: int
    difficulty: int  # a refund, if the machine is inefficient
    uses: int
    size: int
    haste: int

    @property
    def subtotal(self) -> int:
        return sum(self.effects) + sum(self[1:])

    @property
    def top_up(self) -> int:
        """The points added to reach the lowest price, which is 1."""
        return max(0, 1 - self.subtotal)

    @property
    def total(self) -> int:
        return max(1, self.subtotal)


def quote(design: Design) -> Quote:
    return Quote(
        effects=tuple(effect.cost for effect in read_effects(design.effect)),
        activation=design.activation - 1,
        difficulty=BASE_DIFFICULTY - design.difficulty,
        uses=USES.index(design.uses),
        size=abs(design.size - BASE_SIZE),
        haste=design.haste,
    )


def price(design: Design) -> int:
    return quote(design).total


def duplicate_price(design: Design, rules: HouseRules) -> int:
    rounded = ceil if rules.duplicate_rounding == "up" else floor
    return max(1, rounded(price(design) / 4))


def broken_caps(design: Design, spark: int) -> list[str]:
    """Why a builder with this much Spark cannot make it, each with what would fix it."""
    reasons = [
        f"{effect} needs Spark {effect.spark_needed}: it costs {effect.cost},"
        f" and Spark {spark} allows {spark * POINTS_PER_SPARK} an Effect."
        for effect in design.effects
        if effect.spark_needed > spark
    ]
    if (dice := design.activation) > spark:
        reasons.append(f"Rolling {dice} dice needs Spark {dice}: Spark {spark} allows {spark}.")
    return reasons
