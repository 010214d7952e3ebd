"""Arithmetic on dice. A formula's terms are pools, groups, and dice whose number or size is rolled.

Groups and computed dice hold formulas in their turn, which makes a tree.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple, TypeVar

from rules.dice import scoring
from rules.dice.faces import ANY_TOTAL, NO_FACES, Faces
from rules.dice.limits import MOST_DICE, MOST_SIDES
from rules.dice.pool import Pool
from rules.dice.scoring import Keep
from rules.refusal import Refusal

T = TypeVar("T")


@dataclass(frozen=True, slots=True, eq=False)
class Operator:
    apply: Callable[..., Any]
    operands: int = 2


ADD, SUBTRACT, NEGATE = Operator(operator.add), Operator(operator.sub), Operator(operator.neg, 1)
DIVIDE = Operator(operator.floordiv)
DIVIDE_EXACTLY = Operator(Fraction)  # what / means within a function that rounds

OPERATORS = {
    "+": ADD,
    "-": SUBTRACT,
    "*": Operator(operator.mul),
    "/": DIVIDE,
    "//": Operator(operator.floordiv),
    "%": Operator(operator.mod),
}
ROUNDINGS = {
    "floor": Operator(floor, 1),
    "ceil": Operator(ceil, 1),
    "round": Operator(lambda value: floor(value + Fraction(1, 2)), 1),
}
FUNCTIONS = {**ROUNDINGS, "abs": Operator(abs, 1), "min": Operator(min), "max": Operator(max)}

_ON_NUMBERS = operator.attrgetter("apply")

NEXT_TERM = None
Step = int | Operator | None


@dataclass(slots=True)
class Formula:
    """Dice and numbers joined by arithmetic, such as 2d6+3. It is cached: never alter it."""

    terms: tuple["Term", ...]
    steps: tuple[Step, ...]  # the arithmetic, in postfix order
    shape: str  # the arithmetic as it is written, with %s for each term
    bonus: int | None = field(init=False)  # all that is added to the terms, if it is that simple

    def __post_init__(self) -> None:
        bonus, previous = 0, None
        for step in self.steps:
            if isinstance(step, int):
                bonus += step
            elif step is SUBTRACT and isinstance(previous, int):
                bonus -= 2 * previous
            elif step is not ADD and step is not NEXT_TERM:
                self.bonus = None
                return
            previous = step
        self.bonus = bonus

    def evaluate(
        self,
        terms: Iterable[T],
        number: Callable[[int], T],
        doing: Callable[[Operator], Callable[..., T]],
    ) -> T:
        """Work out the formula from one value for each term: its total, or its distribution."""
        values, stack = iter(terms), []
        for step in self.steps:
            if step is NEXT_TERM:
                stack.append(next(values))
            elif isinstance(step, int):
                stack.append(number(step))
            elif step.operands == 1:
                stack[-1] = doing(step)(stack[-1])
            else:
                right = stack.pop()
                stack[-1] = doing(step)(stack[-1], right)
        return stack[0]

    def total(self, totals: Iterable[int]) -> int:
        """What it comes to, given each term's total."""
        try:
            return self.evaluate(totals, int, _ON_NUMBERS)
        except ZeroDivisionError:
            raise Refusal("That divides by zero. Divide by something that cannot be 0.") from None

    @property
    def only_term(self) -> "Term | None":
        """The term, if there is nothing else."""
        return self.terms[0] if self.steps == (NEXT_TERM,) else None

    def formulas(self) -> Iterator["Formula"]:
        """This one, and all that are within it."""
        yield self
        for term in self.terms:
            if not isinstance(term, Pool):
                for part in term.parts:
                    yield from part.formulas()

    def __str__(self) -> str:
        return self.shape % self.terms


class Group(NamedTuple):
    """Several formulas, whose totals are kept, dropped and counted as dice are: {d8, d6}kh1."""

    parts: tuple[Formula, ...]
    keeps: tuple[Keep, ...] = ()
    hits: Faces = NO_FACES
    misses: Faces = NO_FACES

    @property
    def number(self) -> int:
        return len(self.parts)

    @property
    def values(self) -> range:
        return ANY_TOTAL

    @property
    def fudge(self) -> bool:
        terms = [term for part in self.parts for term in part.terms]
        return bool(terms) and not self.hits and all(term.fudge for term in terms)

    def __str__(self) -> str:
        modifiers = scoring.spelled(self.keeps, self.hits, self.misses, ANY_TOTAL)
        return f"{{{', '.join(map(str, self.parts))}}}{modifiers}"


class Computed(NamedTuple):
    """Dice whose number, sides or both are rolled first: (1d4)d6."""

    pool: Pool  # with a stand-in for what is not yet known
    number: Formula | None
    sides: Formula | None

    @property
    def parts(self) -> tuple[Formula, ...]:
        return tuple(part for part in (self.number, self.sides) if part)

    @property
    def fudge(self) -> bool:
        return self.pool.fudge

    @property
    def hits(self) -> Faces:
        return self.pool.hits

    @property
    def misses(self) -> Faces:
        return self.pool.misses

    @property
    def values(self) -> range:
        return self.pool.values

    def settled(self, totals: Iterable[int]) -> Pool:
        """Return the pool to throw, now that its number or sides have been rolled."""
        known = iter(totals)
        number = next(known) if self.number else self.pool.number
        sides = next(known) if self.sides else self.pool.sides
        if not 0 <= number <= MOST_DICE:
            raise Refusal(f"That comes to {number:,} dice. It must be 0 to {MOST_DICE:,}.")
        if not 1 <= sides <= MOST_SIDES:
            raise Refusal(f"That comes to {sides:,} sides. A die has 1 to {MOST_SIDES:,}.")
        return self.pool._replace(number=number, sides=sides)

    def __str__(self) -> str:
        pool = self.pool
        number = f"({self.number})" if self.number else pool.number
        sides = f"({self.sides})" if self.sides else pool.sides
        return f"{number}d{'F' if pool.fudge else sides}{pool.modifiers}"


Term = Pool | Group | Computed
