"""Fudge dice, and what Advantage and Disadvantage do to them.

They are rolled as d3s: 1 is a minus, 2 a blank and 3 a plus.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from rules.dice.distribution import Distribution
from rules.dice.source import Dice

MINUS, BLANK, PLUS = -1, 0, 1
SYMBOLS = {MINUS: "−", BLANK: "0", PLUS: "+"}


class Edge(StrEnum):
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


IGNORES = {Edge.ADVANTAGE: MINUS, Edge.DISADVANTAGE: PLUS}


class FudgeRoll(NamedTuple):
    faces: tuple[int, ...]  # each -1, 0 or +1
    ignored: int | None = None  # the place of the die that counts as a blank

    @property
    def total(self) -> int:
        return sum(self.faces) - (0 if self.ignored is None else self.faces[self.ignored])


def ignored(faces: Sequence[int], edge: Edge | None) -> int | None:
    """Return the index of the minus that Advantage ignores, or the plus for Disadvantage."""
    return faces.index(IGNORES[edge]) if edge and IGNORES[edge] in faces else None


def roll(dice: Dice, edge: Edge | None = None, count: int = 4) -> FudgeRoll:
    faces = tuple(face - 2 for face in dice.roll(count, 3))
    return FudgeRoll(faces, ignored(faces, edge))


@cache
def distribution(edge: Edge | None = None) -> Distribution:
    """The odds of the usual four dice."""
    return distribution_of(4, edge)


def distribution_of(count: int, edge: Edge | None) -> Distribution:
    """The odds of `roll`'s total."""
    plain = Distribution.dice(count, 3).map(lambda total: total - 2 * count)
    if edge is None:
        return plain
    # Every roll gains a step, except those that show only blanks and the other sign.
    step = -IGNORES[edge]
    ways = {total + step: weight for total, weight in plain.ways.items()}
    for signs, weight in Distribution.dice(count, 2).map(lambda d2s: d2s - count).ways.items():
        ways[(signs + 1) * step] -= weight
        ways[signs * step] = ways.get(signs * step, 0) + weight
    return Distribution({total: weight for total, weight in ways.items() if weight})
