"""An agent, or a foe that is described by its hit dice alone."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from rules import names
from rules.agents import origins
from rules.agents.abilities import (
    POWER_BONUS,
    POWER_INCREASE,
    SPECIALTY_BONUS,
    Ability,
    Own,
    closed_to,
    own_named,
    split_list,
)
from rules.agents.attributes import Attributes
from rules.agents.origins import TOP_LEVEL, Origin
from rules.model import Model, Phrase
from rules.refusal import Refusal
from rules.text import fold

Stance = Literal["Offensive", "Normal", "Defensive"]
Weapon = Literal["light", "normal", "heavy"]
Rolled = Literal["attributes", "origin"]
Boosted = Literal["AC", "movement", "next roll", "every roll", "rolls that it fits"]

SUSTAINED: Boosted = "rolls that it fits"  # Duration, on an agent's own rolls

MOST_XP, MOST_HP, MOST_HIT_DICE, MOST_ARMOR, MOST_EFFECTS = 9_999_999, 999, 20, 20, 12
MOST_ABILITIES, MOST_ATTACKS = 5, 6
UNARMORED = 10  # ascending


class Effect(Model):
    """An ability's bonus that outlasts the command which assigned it."""

    on: Boosted
    source: Phrase
    amount: int = Field(ge=-5, le=20)
    rounds: int = Field(default=1, ge=0, le=4)  # counting this one; then, to the giver's turn
    by: str = Field(default="", max_length=20)  # the ref of the ally who lent it


class Round(Model):
    """What has happened to someone in this round of an encounter."""

    used: tuple[Phrase, ...] = Field(default=(), max_length=5)  # abilities, by label
    healed: bool = False
    engaged: bool = False  # has acted, or been attacked
    next_stance: Stance | None = None
    attacks: int = Field(default=0, ge=0)  # how many they have made


class Sheet(Model):
    origin: Origin | None = None
    hit_dice: int | None = Field(default=None, ge=1, le=MOST_HIT_DICE)  # a foe's, for an origin
    level: int = Field(default=1, ge=1, le=TOP_LEVEL)
    xp: int = Field(default=0, ge=0, le=MOST_XP)
    attributes: Attributes = Attributes()
    rolled: tuple[Rolled, ...] = Field(default=(), max_length=2, frozen=True)  # not for editing
    hp: int
    max_hp: int = Field(ge=1, le=MOST_HP)
    dead: bool = False
    abilities: tuple[Ability, ...] = Field(default=(), max_length=MOST_ABILITIES)
    weakness: Phrase | None = None
    armor: int = Field(default=0, ge=-UNARMORED, le=MOST_ARMOR)
    weapon: Weapon = "normal"
    attacks: int = Field(default=1, ge=1, le=MOST_ATTACKS)  # in a turn
    stance: Stance = "Normal"
    exposed: bool = False  # to the weakness
    tired: Phrase | None = None  # the power that had this encounter's Extra Effort
    full_heal_used: bool = False  # Healing's once-an-encounter use
    effects: tuple[Effect, ...] = Field(default=(), max_length=MOST_EFFECTS)
    round: Round | None = Field(default=None, frozen=True)  # nothing outside an encounter

    @model_validator(mode="after")
    def _legal(self) -> Self:
        if (self.origin is None) == (self.hit_dice is None):
            raise ValueError("a sheet needs either an origin or, for a foe, hit dice")
        if not self.lowest_hp <= self.hp <= self.max_hp:
            raise ValueError(f"HP must be from {self.lowest_hp} to the maximum, {self.max_hp}")
        if self.dead and self.hp > 0:
            raise ValueError("the dead cannot have HP above 0")
        if len({a.identity for a in self.abilities}) < len(self.abilities):
            raise ValueError("an ability repeats only with another element, energy or material")
        self._check_features()
        if self.origin:
            self._check_level(self.origin)
            self._check_abilities(self.origin)
        return self

    def _check_features(self) -> None:
        if self.weakness and self.origin != "Artificial":
            raise ValueError("only Artificial agents have a weakness")
        if self.attacks > 1 and self.origin:
            raise ValueError("only a foe made from hit dice has several attacks")
        if self.exposed and not self.weakness:
            raise ValueError("an agent with no weakness cannot be exposed to it")
        if self.origin != "Trained" and (self.stance != "Normal" or self.next_stance):
            raise ValueError("only Trained agents take a stance")
        if self.tired and (
            self.origin != "Transformed" or all(a.label != self.tired for a in self.abilities)
        ):
            raise ValueError("tired must name one of a Transformed agent's powers")

    def _check_level(self, origin: Origin) -> None:
        needed = origins.row(origin, self.level).xp
        if self.xp < needed:
            raise ValueError(f"{origin} agents need {needed:,} XP for level {self.level}")
        most = 7 * self.level + 1  # sixes, Constitution's +1 on each, and the table's one plus
        if self.max_hp > most:
            raise ValueError(f"no agent has more than {most} HP at level {self.level}")

    def _check_abilities(self, origin: Origin) -> None:
        for ability in self.abilities:
            own = [ability.homebrew] if ability.homebrew else []
            if reason := closed_to(origin, ability.name, own):
                raise ValueError(reason)
            if origin != "Trained" and 1 in ability.increases:
                raise ValueError(f"an increase adds {POWER_INCREASE} for {origin} agents")
        too_many = len(self.abilities) > origins.most_abilities(origin, self.level)
        if too_many or self.picks_made > len(origins.picks_through(origin, self.level)):
            raise ValueError(
                f"that is more abilities, increases and enhancements than level {self.level} gives"
            )

    @property
    def picks_made(self) -> int:
        return sum(1 + len(a.increases) + len(a.enhancements) for a in self.abilities)

    @property
    def finished(self) -> bool:
        """Whether creation is complete."""
        return self.origin is None or (bool(self.abilities) and not self.needs_weakness)

    @property
    def needs_weakness(self) -> bool:
        return self.origin == "Artificial" and not self.weakness

    @property
    def lowest_hp(self) -> int:
        return -self.level if self.origin else 0

    @property
    def is_foe(self) -> bool:
        """Whether it was made from hit dice alone."""
        return self.origin is None

    @property
    def is_living_agent(self) -> bool:
        return not (self.is_foe or self.dead)

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @property
    def is_beaten_foe(self) -> bool:
        return self.is_foe and not self.standing

    @property
    def is_gone(self) -> bool:
        """Whether it is dead or a beaten foe. An unconscious agent is not: they may yet wake."""
        return self.dead or self.is_beaten_foe

    @property
    def fallen(self) -> str:
        """Why it cannot act, such as "unconscious"; or an empty string if it can."""
        if self.standing:
            return ""
        if self.dead:
            return "dead"
        return "unconscious" if self.origin else "out of the fight"

    @property
    def next_stance(self) -> Stance | None:
        return self.round.next_stance if self.round else None

    @property
    def attacks_made(self) -> int:
        """How many attacks it has made in this round of an encounter."""
        return self.round.attacks if self.round else 0

    def bonus(self, ability: Ability) -> int:
        base = SPECIALTY_BONUS if self.is_specialty(ability) else POWER_BONUS
        return base + sum(ability.increases)

    def is_specialty(self, ability: Ability) -> bool:
        """Whether the ability is a specialty. An Artificial agent's copy of one does not count."""
        return not ability.is_power and self.origin != "Artificial"

    def having(self, name: str) -> Ability | None:
        """The ability with that name, or one that works like it."""
        return next((ability for ability in self.abilities if ability.acts_as == name), None)

    @property
    def needed_homebrew(self) -> list[Own]:
        return [ability.homebrew for ability in self.abilities if ability.homebrew]

    def holding(self, own: Sequence[Own]) -> Self:
        """Return the sheet with its homebrew abilities as these define them."""
        return self.but(abilities=[a.but(homebrew=own_named(a.name, own)) for a in self.abilities])

    def bonus_of(self, name: str) -> int:
        """The bonus of the ability with that name, or 0 without it."""
        ability = self.having(name)
        return self.bonus(ability) if ability else 0

    def ref(self, ability: Ability) -> str:
        """A name for an ability that is short enough for a control."""
        return f"#{self.abilities.index(ability) + 1}"

    def refs(self, abilities: Iterable[Ability]) -> str:
        return "+".join(map(self.ref, abilities))

    def ability(self, typed: str) -> Ability:
        """An ability by its label, a word of it, or its `ref`."""
        for place, ability in enumerate(self.abilities, 1):
            if typed in (ability.label, f"#{place}"):
                return ability
        words = _unbracketed(typed)
        found = names.matches(words, self.abilities, lambda each: _unbracketed(each.label))
        if len(found) == 1:
            return found[0]
        return names.find(typed, self.abilities, "ability on this sheet", lambda each: each.label)

    def several(self, typed: str | None) -> list[Ability]:
        """The abilities in a list such as "Speed + Combat"."""
        if not typed:
            return []
        if any(fold(typed) == fold(ability.label) for ability in self.abilities):
            return [self.ability(typed)]
        return list(dict.fromkeys(map(self.ability, split_list(typed))))

    def has(self, typed: str | None) -> bool:
        """Whether every ability in a typed list is on this sheet."""
        try:
            self.several(typed)
        except Refusal:
            return False
        return True

    def this_round(self, **changes: Any) -> Self:
        """Return the sheet with these changes to `round`. Outside an encounter it is unchanged."""
        return self.but(round=self.round.but(**changes)) if self.round else self


def _unbracketed(text: str) -> str:
    return re.sub("[():]", " ", text)
