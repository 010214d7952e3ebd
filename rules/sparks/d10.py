"""Pools of ten-sided dice, and their exact odds."""

from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rules.dice.distribution import Distribution
from rules.dice.pool import Pool
from rules.dice.pool_odds import pool_odds
from rules.dice.source import Dice

SIDES, MOST_DICE = 10, 30
EASIEST, USUAL, HARDEST = 2, 6, 10


class Roll:
    __slots__ = ("difficulty", "faces", "hits", "ones", "rerolls", "successes", "willpower")

    def __init__(
        self,
        faces: tuple[int, ...],
        difficulty: int,
        rerolls: tuple[int, ...] = (),  # a specialty's further dice, one for each 10
        *,
        willpower: bool = False,
    ) -> None:
        self.faces, self.rerolls, self.difficulty = faces, rerolls, difficulty
        self.willpower = willpower
        every = faces + rerolls
        self.hits, self.ones = len([face for face in every if face >= difficulty]), every.count(1)
        self.successes = max(0, self.hits - self.ones)
        if willpower:  # no 1 cancels this one
            self.successes += 1

    @property
    def botched(self) -> bool:
        """Whether it shows a 1 and no die that succeeded. Willpower prevents a botch."""
        return self.ones > 0 and not self.hits and not self.willpower


def roll(
    dice: Dice, count: int, difficulty: int, *, specialty: bool = False, willpower: bool = False
) -> Roll:
    faces = latest = dice.roll(count, SIDES)
    rerolls: list[int] = []
    while specialty and SIDES in latest:
        latest = dice.roll(latest.count(SIDES), SIDES)
        rerolls += latest
    return Roll(tuple(faces), difficulty, tuple(rerolls), willpower=willpower)


class Odds(NamedTuple):
    success: Fraction
    botch: Fraction

    @property
    def failure(self) -> Fraction:
        """The chance of failing without a botch."""
        return 1 - self.success - self.botch


@lru_cache(maxsize=1024)
def odds(count: int, difficulty: int, specialty: bool = False, willpower: bool = False) -> Odds:
    if willpower:
        return Odds(Fraction(1), Fraction(0))
    botch = Fraction((difficulty - 1) ** count - (difficulty - 2) ** count, SIDES**count)
    return Odds(at_least(1, count, difficulty, specialty), botch)


@lru_cache(maxsize=1024)
def at_least(wanted: int, count: int, difficulty: int, specialty: bool) -> Fraction:
    """Return the chance of this many successes or more."""
    if wanted <= 0:
        return Fraction(1)
    if not specialty:
        return _net(count, difficulty).at_least(wanted)
    # Every die shows some 10s and then another face, and the two are independent. So a roll falls
    # short when its last faces cancel enough of its 10s, whose number is negative binomial.
    last_faces = _net(count, difficulty, tens=False)
    short = sum(
        Fraction(comb(count + tens - 1, tens) * (SIDES - 1) ** count, SIDES ** (count + tens))
        * (1 - last_faces.at_least(wanted - tens))
        for tens in range(count + wanted)
    )
    return 1 - Fraction(short)


@lru_cache(maxsize=1024)
def mean_successes(count: int, difficulty: int) -> Fraction:
    return successes(count, difficulty).mean


@lru_cache(maxsize=1024)
def successes(count: int, difficulty: int) -> Distribution:
    """Return the odds of each number of successes, with no specialty or Willpower."""
    if count <= 0:
        return Distribution.certain(0)
    return _net(count, difficulty).map(lambda net: max(0, net))


@lru_cache(maxsize=256)
def _net(count: int, difficulty: int, *, tens: bool = True) -> Distribution:
    """Return the odds of successes minus 1s. Without `tens`, each 10 is rolled again instead."""
    faces = range(1, SIDES + 1)
    pool = Pool(count, SIDES, hits=faces[difficulty - 1 :], misses=faces[:1])
    return pool_odds(pool if tens else pool._replace(reroll=faces[-1:], until_clear=True), 0)
