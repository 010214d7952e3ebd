"""A Fudge character: six approaches, a role, stunts, wounds, Fudge points and a scale."""

from operator import attrgetter
from typing import Self

from pydantic import Field, field_validator, model_validator

from rules.fudge.effects import Effect, Kind
from rules.fudge.homebrew import Own, OwnRole, moves_in, roles_in
from rules.fudge.stunts import Prompts
from rules.fudge.traits import AnyRole, Approach, Rating, Role, Rolled, Wound
from rules.homebrew import MOST_HELD
from rules.ladder import Level
from rules.model import Model, Name
from rules.text import fold, listing

MOST_GRANTED, MOST_LEARNED, MOST_WOUNDS = 99, 25, 32

_FIELDS = {approach: approach.lower() for approach in Approach}
_RATINGS = attrgetter(*_FIELDS.values())


class LastRoll(Model):
    """A character's latest roll, kept so that a Fudge point can still improve it."""

    shifted: bool = False
    other: Name | None = None  # the ref of whoever was aided, hindered or opposed


class LastStunt(LastRoll):
    result: Rating
    stunt: Name | None = None
    hinder: bool = False
    marked: Wound | None = None  # by the damage of the request that it answered
    reached_two: bool = False  # this Aid has been brought to a second ally


class LastScale(LastRoll):
    """A contest or Scale check. It keeps only totals, since a side's level may be secret."""

    total: int
    against: int
    opposed: bool = False
    shared_scale: Rating | None = None
    settled: bool = False  # everyone could see that no roll would change who won


class Learned(Model):
    """The effect of one of a character's role stunts. It goes with them from table to table."""

    name: Name
    effect: Effect
    used: bool = False  # in this scene


class Sheet(Model):
    role: AnyRole | None = None
    careful: Rating = Level.FAIR
    clever: Rating = Level.FAIR
    flashy: Rating = Level.FAIR
    forceful: Rating = Level.FAIR
    quick: Rating = Level.FAIR
    sneaky: Rating = Level.FAIR
    scale: Rating = Level.FAIR
    role_stunts: tuple[Name, ...] = Field(default=(), max_length=MOST_LEARNED)
    wounds: tuple[Wound, ...] = Field(default=(), max_length=MOST_WOUNDS)
    fudge_points: int = Field(default=0, ge=0, le=MOST_GRANTED)
    advances: int = Field(default=0, ge=0, le=MOST_GRANTED)
    # Play keeps the rest, so they are frozen: not for editing.
    stunt_effects: tuple[Learned, ...] = Field(default=(), max_length=MOST_LEARNED, frozen=True)
    starting_advance: bool = Field(default=True, frozen=True)  # unspent; it buys only a stunt
    in_play: bool = Field(default=False, frozen=True)  # the character has made a roll
    rested: int = Field(default=0, ge=0, frozen=True)  # minutes towards healing a level
    aided_by: Name | None = Field(default=None, frozen=True)  # refs, which wait for the next roll
    hindered_by: Name | None = Field(default=None, frozen=True)
    last_roll: LastStunt | LastScale | None = Field(default=None, frozen=True)
    homebrew: tuple[Own, ...] = Field(default=(), max_length=MOST_HELD, frozen=True)

    @model_validator(mode="after")
    def _has_a_real_role(self) -> Self:
        if not (self.role is None or isinstance(self.role, Role) or self.role in self.own_roles):
            raise ValueError(f"a role is one of {listing([*Role, *self.own_roles], 'or')}")
        return self

    @field_validator("role_stunts")
    @classmethod
    def _each_once(cls, stunts: tuple[str, ...]) -> tuple[str, ...]:
        folded = set(map(fold, stunts))
        if len(folded) < len(stunts) or "" in folded:
            raise ValueError("each role stunt needs a name, and can be listed only once")
        return stunts

    @property
    def own_roles(self) -> dict[str, OwnRole]:
        return roles_in(self.homebrew)

    @property
    def moves(self) -> dict[str, Prompts]:
        return moves_in(self.homebrew)

    @property
    def needed_homebrew(self) -> list[Own]:
        """Its role, and the moves that its stunts' effects name."""
        named = {self.role, *(each.effect.stunt for each in self.stunt_effects)}
        return [each for each in self.homebrew if each.name in named]

    @property
    def field_choices(self) -> dict[str, list[str]]:
        return {"role": [*Role, *self.own_roles]}

    @property
    def ratings(self) -> dict[Approach, Level]:
        return dict(zip(_FIELDS, _RATINGS(self), strict=True))

    @property
    def best(self) -> Approach:
        return max(Approach, key=self.rating)

    @property
    def is_blank(self) -> bool:
        """Whether it still waits for a role, which will rate its approaches."""
        return self.role is None and not any(_RATINGS(self))

    def rating(self, rolled: Rolled) -> Level:
        """The level of an approach. A ladder word stands for itself."""
        return rolled if isinstance(rolled, Level) else self.ratings[rolled]

    def rated(self, ratings: dict[Approach, Level]) -> Self:
        return self.but(**{_FIELDS[approach]: level for approach, level in ratings.items()})

    def knows(self, stunt: str) -> bool:
        return fold(stunt) in map(fold, self.role_stunts)

    def stunts_with(self, kind: Kind) -> list[Learned]:
        return [each for each in self.stunt_effects if each.effect.kind is kind]

    def effect_of(self, stunt: str) -> Learned | None:
        return next((each for each in self.stunt_effects if each.name == stunt), None)
