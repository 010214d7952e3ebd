"""Exact distributions of whole numbers, weighted in integers."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import lcm

from rules.dice import polynomial
from rules.dice.work import multiplying, spend


@dataclass(frozen=True, slots=True)
class Distribution:
    """How many equally likely ways there are to get each outcome."""

    ways: Mapping[int, int]

    @staticmethod
    def dice(count: int, sides: int) -> "Distribution":
        """The total of that many dice."""
        if count == 1:
            spend(sides)
            return Distribution(dict.fromkeys(range(1, sides + 1), 1))
        count = max(count, 0)
        return Distribution.from_weights(count, polynomial.uniform_power(sides, count))

    @staticmethod
    def certain(outcome: int) -> "Distribution":
        return Distribution({outcome: 1})

    @staticmethod
    def from_weights(lowest: int, weights: Iterable[int]) -> "Distribution":
        """The distribution with a weight for each outcome from `lowest` up."""
        return Distribution({at: weight for at, weight in enumerate(weights, lowest) if weight})

    @staticmethod
    def from_pairs(pairs: Iterable[tuple[int, int]]) -> "Distribution":
        """The distribution of outcomes and weights, in which an outcome may come many times."""
        ways: dict[int, int] = {}
        for outcome, weight in pairs:
            if weight:
                ways[outcome] = ways.get(outcome, 0) + weight
        return Distribution(ways)

    @staticmethod
    def mixed(cases: Iterable[tuple["Distribution", int]]) -> "Distribution":
        """A draw from one of several distributions, which is itself chosen by its weight."""
        sized = [(case, weight, case.all_ways) for case, weight in cases]
        whole = lcm(*(size for _, _, size in sized))
        bits = whole.bit_length()
        spend(sum(len(case.ways) for case, _, _ in sized) * 2 * multiplying(bits, bits))
        scaled = [(case, weight * (whole // size)) for case, weight, size in sized]
        return Distribution.from_pairs(
            (outcome, ways * scale) for case, scale in scaled for outcome, ways in case.ways.items()
        )

    def weights(self) -> tuple[int, list[int]]:
        """The lowest outcome, and a weight for each from there up."""
        ways = self.ways
        possible = [outcome for outcome in ways if ways[outcome]]
        outcomes = range(min(possible), max(possible) + 1)
        spend(self._span)
        return outcomes.start, [ways.get(outcome, 0) for outcome in outcomes]

    def repeated(self, times: int) -> "Distribution":
        """The sum of that many independent draws."""
        if times <= 1:
            return self if times == 1 else Distribution.certain(0)
        lowest, weights = self.weights()
        return Distribution.from_weights(lowest * times, polynomial.power(weights, times))

    def map(self, change: Callable[[int], int]) -> "Distribution":
        spend(2 * len(self.ways))
        return Distribution.from_pairs(zip(map(change, self.ways), self.ways.values(), strict=True))

    def combined(self, other: "Distribution", how: Callable[[int, int], int]) -> "Distribution":
        """Return the distribution of `how(a, b)`, with a drawn from this and b from `other`."""
        spend(self._pairing_steps(other))
        ways: dict[int, int] = {}
        for theirs, other_weight in other.ways.items():
            for mine, weight in self.ways.items():
                outcome = how(mine, theirs)
                ways[outcome] = ways.get(outcome, 0) + weight * other_weight
        return Distribution(ways)

    def __add__(self, other: "Distribution") -> "Distribution":
        if len(other.ways) == 1:
            [(bonus, scale)] = other.ways.items()
            spend(len(self.ways) * multiplying(self.bits, scale.bit_length()))
            return Distribution({at + bonus: ways * scale for at, ways in self.ways.items()})
        packing = polynomial.product_steps(self._span, other._span, self.bits + other.bits)
        if self._pairing_steps(other) < packing:
            return self.combined(other, operator.add)
        (lowest, weights), (other_lowest, other_weights) = self.weights(), other.weights()
        summed = polynomial.product(weights, other_weights)
        return Distribution.from_weights(lowest + other_lowest, summed)

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + other.map(operator.neg)

    def _pairing_steps(self, other: "Distribution") -> float:
        return 1.5 * len(self.ways) * len(other.ways) * multiplying(self.bits, other.bits)

    @property
    def _span(self) -> int:
        return min(max(self.ways) - min(self.ways) + 1, 2**63)  # so that a float can hold it

    @property
    def bits(self) -> int:
        """The size in bits of its total weight, which decides how slow its arithmetic is."""
        return self.all_ways.bit_length()

    @property
    def all_ways(self) -> int:
        return sum(self.ways.values())

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(map(operator.mul, self.ways, self.ways.values())), self.all_ways)

    def middle(self, tail: Fraction) -> tuple[int, int]:
        """The lowest and highest outcomes, once no more than `tail` is cut from each end."""
        outcomes, most = sorted(self.ways), int(self.all_ways * tail)

        def first_past_tail(ordered: list[int]) -> int:
            so_far = accumulate(map(self.ways.__getitem__, ordered))
            return next(at for at, ways in zip(ordered, so_far, strict=True) if ways > most)

        return first_past_tail(outcomes), first_past_tail(outcomes[::-1])

    def chance(self, counts: Callable[[int], bool]) -> Fraction:
        """Return the chance of an outcome for which `counts` is true."""
        wanted = sum(weight for outcome, weight in self.ways.items() if counts(outcome))
        return Fraction(wanted, self.all_ways)

    def at_least(self, target: int) -> Fraction:
        return self.chance(target.__le__)
