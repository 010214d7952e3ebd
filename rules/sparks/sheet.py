"""A Spark: dots, pools, wounds and machines."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from rules.homebrew import MOST_HELD
from rules.model import Model, Name
from rules.sparks.d10 import EASIEST, HARDEST
from rules.sparks.design import MOST_SPARK
from rules.sparks.health import Wounds
from rules.sparks.homebrew import OwnAbility, ability_groups
from rules.sparks.machine import Blueprint, Machine
from rules.sparks.traits import (
    ABILITIES,
    ATTRIBUTES,
    BACKGROUNDS,
    MOST_DOTS,
    SPARK,
    WILLPOWER,
    known_trait,
)
from rules.text import are_distinct, fold, listing

STARTING_SPARK, STARTING_POINTS, STARTING_WILLPOWER = 2, 20, 5
MOST_MACHINES, MOST_BACKGROUNDS, MOST_POINTS = 50, 15, 1000
MOST_RAISED = HARDEST - EASIEST
MOST_FOE_DICE, MOST_SHIELD = 20, 30

Dots = Annotated[int, Field(ge=0, le=MOST_DOTS)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]

_ATTRIBUTES = frozenset(ATTRIBUTES)


class Sheet(Model):
    draft: bool = False  # still being made, so its dots can be taken back
    spark: int = Field(default=STARTING_SPARK, ge=0, le=MOST_SPARK)
    attributes: dict[str, Annotated[int, Field(ge=1, le=MOST_DOTS)]] = Field(
        default_factory=lambda: dict.fromkeys(ATTRIBUTES, 1)
    )
    abilities: dict[str, Dots] = Field(default_factory=dict)
    backgrounds: dict[Name, Dots] = Field(default_factory=dict, max_length=MOST_BACKGROUNDS)
    spark_points: Points = STARTING_POINTS  # unspent
    paid_for_spark: Points = 0
    bought_machine_pool: Points = 0
    bought_daring_do: Points = 0
    rare_talent: bool = False  # may use ranks 4 and 5 in Daring-Do

    machine_points: int = Field(default=0, ge=0)  # what is left of the Machine Pool
    invested: int = Field(default=0, ge=0, le=10**9)  # paid for machines that still exist
    daring_do: int = Field(default=0, ge=0)  # what is left of the Daring-Do Pool
    willpower_rating: int = Field(default=STARTING_WILLPOWER, ge=0, le=10)
    willpower: int = Field(default=STARTING_WILLPOWER, ge=0)
    wounds: Wounds = Wounds()
    # Steps of difficulty that Daring-Do has paid for, waiting for this character's next roll.
    lowered: int = Field(default=0, ge=0, le=MOST_SPARK)
    raised: int = Field(default=0, ge=0, le=MOST_RAISED)

    machines: tuple[Machine, ...] = Field(default=(), max_length=MOST_MACHINES)
    # Their own designs of which they no longer hold a machine.
    blueprints: tuple[Blueprint, ...] = Field(default=(), max_length=MOST_MACHINES)
    saved: tuple[Blueprint, ...] = Field(default=(), max_length=MOST_MACHINES)  # never yet built

    shield: int = Field(default=0, ge=0, le=MOST_SHIELD)  # dice of armour, until the scene ends
    # A mook or a brute has this in place of dots, and no Spark or pools.
    foe_dice: int = Field(default=0, ge=0, le=MOST_FOE_DICE)
    homebrew: tuple[OwnAbility, ...] = Field(default=(), max_length=MOST_HELD, frozen=True)

    @model_validator(mode="after")
    def _traits_are_real(self) -> Self:
        if not (self.is_foe == (self.spark == 0) == bool(self.wounds.foe_health)):
            raise ValueError("a foe has dice, health and no Spark; anyone else has Spark 1 or more")
        if self.attributes.keys() != _ATTRIBUTES:
            raise ValueError(f"the Attributes are exactly {listing(ATTRIBUTES)}")
        own = [each.name for each in self.homebrew]
        if own and set(map(fold, own)) & set(map(fold, self.backgrounds)):
            raise ValueError("a homebrew Ability cannot share its name with a Background")
        if unknown := self.abilities.keys() - ABILITIES.keys() - set(own):
            raise ValueError(f"{min(unknown)[:60]} is not an Ability")
        for name in self.backgrounds:
            if name not in BACKGROUNDS and known_trait(name):
                raise ValueError(f"{name} cannot be a Background: it means {known_trait(name)}")
        return self

    @model_validator(mode="after")
    def _pools_are_within_their_caps(self, info: ValidationInfo) -> Self:
        """Reject a pool above its maximum, or shrink it if an edit has just lowered that."""
        edited = info.context.get("edited") if info.context else None
        shrunk = {}
        for field, left, full in (
            ("machine_points", self.machine_points, self.machine_pool),
            ("daring_do", self.daring_do, self.daring_pool),
            ("willpower", self.willpower, self.willpower_rating),
            ("lowered", self.lowered, self.spark),
        ):
            if left > full:
                if getattr(edited, field, None) != left:
                    raise ValueError(f"{field} cannot be over {full} with these dots")
                shrunk[field] = full
        if not are_distinct(tuple([machine.name for machine in self.machines])):
            raise ValueError("two machines cannot share a name")
        return self.but(**shrunk) if shrunk else self

    @property
    def ability_groups(self) -> dict[str, dict[str, str]]:
        return ability_groups(self.homebrew)

    @property
    def usual_attributes(self) -> dict[str, str]:
        """Every Ability, with the Attribute that a one-tap roll pairs it with."""
        return ABILITIES | {each.name: each.attribute for each in self.homebrew}

    @property
    def own_traits(self) -> list[str]:
        """The traits whose names only this sheet or its table may know."""
        return [*self.backgrounds, *(each.name for each in self.homebrew)]

    @property
    def needed_homebrew(self) -> list[OwnAbility]:
        return [each for each in self.homebrew if each.name in self.abilities]

    def holding(self, own: Sequence[OwnAbility]) -> Self:
        """Return the sheet with these Abilities, less any that it has as a Background."""
        taken = set(map(fold, self.backgrounds))
        return self.but(homebrew=[each for each in own if fold(each.name) not in taken])

    @property
    def is_foe(self) -> bool:
        return self.foe_dice > 0

    @property
    def machine_pool(self) -> int:
        if self.is_foe:
            return 0
        genius = self.spark + self.attributes["Intelligence"] + self.abilities.get("Science", 0)
        return genius * 4 + self.bought_machine_pool

    @property
    def daring_pool(self) -> int:
        if self.is_foe:
            return 0
        dots = self.attributes
        return (
            self.spark + dots["Wits"] + dots["Stamina"] + dots["Charisma"] + self.bought_daring_do
        )

    @property
    def clanks(self) -> list[Machine]:
        return [each for each in self.machines if each.deployed and each.can_act]

    def rating(self, trait: str) -> int:
        """The dice that a trait adds to a pool. For a foe, any trait is half of its dice."""
        if trait in (SPARK, WILLPOWER):
            return self.spark if trait == SPARK else self.willpower_rating
        if self.is_foe:
            return (self.foe_dice + 1) // 2 if trait in _ATTRIBUTES else self.foe_dice // 2
        dots = self.attributes.get(trait) or self.abilities.get(trait)
        return dots or self.backgrounds.get(trait, 0)

    def machine(self, name: str) -> Machine:
        return next(each for each in self.machines if each.name == name)

    def with_machine(self, changed: Machine) -> Self:
        return self.but(machines=[changed if m.name == changed.name else m for m in self.machines])
