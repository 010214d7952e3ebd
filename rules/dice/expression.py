"""A roll as it has been understood, ready to be rolled or to have its odds worked out."""

import operator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import ladder
from rules.dice.faces import NO_FACES, Faces
from rules.dice.formula import Formula

_COMPARISONS = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}


class Target(NamedTuple):
    comparison: str
    number: int

    @property
    def least(self) -> int:
        """The lowest total that meets a target of > or >=."""
        return self.number + 1 if self.comparison == ">" else self.number

    def met_by(self, total: int) -> bool:
        return bool(_COMPARISONS[self.comparison](total, self.number))


@dataclass(slots=True, eq=False)
class Roll:
    """A formula with its target, repeats and label. Once parsed it is cached: never alter it."""

    formula: Formula
    times: int = 1
    target: Target | None = None
    # In 6d10>=7 the total or each die could be meant, so both are reported.
    also_counts: Faces = NO_FACES
    label: str = ""
    notes: tuple[str, ...] = ()  # on spellings that other rollers read another way
    is_fudge: bool = field(init=False)
    counts_successes: bool = field(init=False)
    can_botch: bool = field(init=False)  # it is one term, in which some faces take successes away

    def __post_init__(self) -> None:
        terms, only = self.formula.terms, self.formula.only_term
        self.is_fudge = self.counts_successes = bool(terms)
        for term in terms:
            self.is_fudge &= term.fudge
            self.counts_successes &= bool(term.hits)
        self.can_botch = only is not None and bool(only.misses)

    @property
    def aim(self) -> str:
        if self.target is None:
            return ""
        comparison, number = self.target
        if comparison == ">=" and not self.also_counts:
            comparison = "vs"
        return f"{comparison} {ladder.word(number) if self.is_fudge else number}"

    def __str__(self) -> str:
        """Return the roll in the manual's notation, without its repeats or label."""
        return f"{self.formula} {self.aim}" if self.target else str(self.formula)


@dataclass(slots=True, eq=False)
class Expression:
    """Everything that was typed: one or more rolls, and their label."""

    rolls: tuple[Roll, ...]
    label: str
    with_repeats: list[Roll]  # each roll, as many times as it is made
