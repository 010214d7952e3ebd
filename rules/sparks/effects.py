"""Effects: Spheres that work together, what they are for, and how they are typed."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from rules import names
from rules.refusal import Refusal
from rules.sparks.health import Wound
from rules.sparks.house_rules import HouseRules
from rules.sparks.spheres import MOST_RANK, Sphere
from rules.sparks.typed import read_ratings
from rules.text import listing, quoted

Purpose = Literal["weapon", "healing", "shield", "tool"]

MOST_EFFECTS, EFFECT_LIMIT, DESCRIPTION_LIMIT = 5, 600, 100
POINTS_PER_SPARK = 5  # the most that one Effect may cost, for each level of Spark
LEVELS_PER_SUCCESS = 2  # of damage or of healing
AGGRAVATING_PRIME, LIFE_TO_HEAL_OTHERS = 2, 3
EXAMPLE = "Forces 3 + Prime 2; Life 3 (healing)"

# Any one of these Spheres, at this rank, lets an Effect serve a purpose. Anything is a tool.
_SOLID = dict.fromkeys([Sphere.FORCES, Sphere.LIFE, Sphere.MATTER, Sphere.PRIME], 2)
_LETHAL = _SOLID | {Sphere.SPIRIT: 2, Sphere.ENTROPY: 4}
NEEDS: dict[Purpose, dict[Sphere, int]] = {
    "weapon": _LETHAL | {Sphere.MIND: 2},
    "healing": {Sphere.LIFE: 2},
    "shield": _SOLID,
}
PURPOSES: tuple[Purpose, ...] = (*NEEDS, "tool")

_PURPOSE_WORDS: dict[str, Purpose] = {
    **{purpose: purpose for purpose in PURPOSES},
    "heal": "healing",
    "heals": "healing",
    "harm": "weapon",
    "attack": "weapon",
    "armour": "shield",
    "armor": "shield",
}
_PURPOSE = re.compile(
    rf"(?:[(\[]|\b(?:as an?|as|for|to) )?\b({'|'.join(_PURPOSE_WORDS)})\b[)\]:]?", re.IGNORECASE
)


class Effect(NamedTuple):
    ranks: tuple[tuple[Sphere, int], ...]  # in the order in which they were written
    chosen: Purpose | None = None
    description: str = ""

    def __str__(self) -> str:
        return " + ".join(f"{sphere} {rank}" for sphere, rank in self.ranks)

    def rank(self, sphere: Sphere) -> int:
        return dict(self.ranks).get(sphere, 0)

    def with_rank(self, sphere: Sphere, rank: int) -> "Effect":
        """The Effect with one Sphere changed. Rank 0 takes it out."""
        ranks = dict(self.ranks) | {sphere: rank}
        return self._replace(ranks=tuple(pair for pair in ranks.items() if pair[1]))

    @property
    def total(self) -> int:
        return sum(rank for _, rank in self.ranks)

    @property
    def highest(self) -> int:
        return max(rank for _, rank in self.ranks)

    @property
    def cost(self) -> int:
        """Its price in Machine Points, as part of a machine."""
        return self.total * self.highest

    @property
    def spark_needed(self) -> int:
        return -(-self.cost // POINTS_PER_SPARK)

    def can_serve(self, purpose: Purpose) -> bool:
        return purpose == "tool" or self._reaches(NEEDS[purpose])

    @property
    def purpose(self) -> Purpose:
        """The chosen purpose, if its Spheres allow it; else weapon for Forces 2, or tool."""
        if self.chosen and self.can_serve(self.chosen):
            return self.chosen
        return "weapon" if self.rank(Sphere.FORCES) >= _LETHAL[Sphere.FORCES] else "tool"

    @property
    def open_purposes(self) -> list[Purpose]:
        """What it could be for, if it is a tool only because nobody has said. Else nothing."""
        possible = [each for each in PURPOSES if self.can_serve(each)]
        is_open = self.purpose == "tool" and self.chosen != "tool" and len(possible) > 1
        return sorted(possible, key=lambda each: each != "healing") if is_open else []

    def used_for(self, purpose: Purpose) -> "Effect":
        if not self.can_serve(purpose):
            raise Refusal(f"{self} cannot serve as {noun(purpose)}. That takes {needs(purpose)}.")
        return self._replace(chosen=purpose)

    @property
    def aggravates(self) -> bool:
        """Whether it deals, or can heal, aggravated damage."""
        return self.rank(Sphere.PRIME) >= AGGRAVATING_PRIME

    @property
    def heals_others(self) -> bool:
        return self.rank(Sphere.LIFE) >= LIFE_TO_HEAL_OTHERS

    @property
    def wound(self) -> Wound:
        """The kind of damage that it does as a weapon."""
        if self.aggravates:
            return "aggravated"
        return "lethal" if self._reaches(_LETHAL) else "bashing"

    def damage(self, successes: int, rules: HouseRules) -> int:
        """Health levels dealt as a weapon. Forces adds a success to a roll that has any."""
        if not successes:
            return 0
        if self.rank(Sphere.FORCES):
            successes += 1
        if rules.damage == "chart" and successes < 3:
            return LEVELS_PER_SUCCESS * (successes - 1)
        return LEVELS_PER_SUCCESS * successes

    def _reaches(self, needed: dict[Sphere, int]) -> bool:
        return any(sphere in needed and rank >= needed[sphere] for sphere, rank in self.ranks)


def purpose_in(text: str) -> Purpose | None:
    """Return the first purpose that some words name."""
    found = _PURPOSE.search(text)
    return _PURPOSE_WORDS.get(found[1].lower()) if found else None


def noun(purpose: Purpose) -> str:
    return purpose if purpose == "healing" else f"a {purpose}"


def needs(purpose: Purpose) -> str:
    return listing([f"{sphere} {rank}" for sphere, rank in NEEDS[purpose].items()], "or")


@lru_cache(maxsize=1024)
def read_effects(text: str) -> tuple[Effect, ...]:
    """Parse typed Effects, such as `Forces 3 + Prime 2; Life 3 (healing)`, which is two."""
    if len(text) > EFFECT_LIMIT:
        raise Refusal(f"Effects can take {EFFECT_LIMIT} characters at most.")
    if not any(map(str.isdigit, text)):
        raise Refusal(
            f"{quoted(text)} needs a Sphere and a rank from 1 to {MOST_RANK}. A lightning gun"
            f" is Forces 3. The Spheres are {listing(Sphere)}."
        )
    parts = [part for part in re.split(r"[;|\n]", text) if part.strip()]
    if len(parts) > MOST_EFFECTS:
        raise Refusal(f"A machine can hold {MOST_EFFECTS} Effects at most; that has {len(parts)}.")
    return tuple(map(_read_effect, parts))


def write_effects(effects: tuple[Effect, ...]) -> str:
    """Return Effects as text, with their Spheres and ranks but no purposes or descriptions."""
    return "; ".join(map(str, effects))


def _read_effect(text: str) -> Effect:
    ranks: dict[Sphere, int] = {}
    for name, rank, _relative in read_ratings(_PURPOSE.sub(" ", text), EXAMPLE):
        sphere = names.find(name, list(Sphere), "Sphere")
        if not 1 <= rank <= MOST_RANK:
            raise Refusal(f"A Sphere's rank is from 1 to {MOST_RANK}, so not {sphere} {rank}.")
        if sphere in ranks:
            raise Refusal(f"{sphere} is in one Effect twice. A semicolon begins another Effect.")
        ranks[sphere] = rank
    effect = Effect(tuple(ranks.items()))
    purposes = {_PURPOSE_WORDS.get(word.lower(), "tool") for word in _PURPOSE.findall(text)}
    if len(purposes) > 1:
        raise Refusal(f"{effect} can have one purpose. A semicolon begins another Effect.")
    return effect.used_for(purposes.pop()) if purposes else effect
