"""Rolling what the notation describes. The results make a tree, as the formula does."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from rules.dice.expression import Expression, Roll
from rules.dice.faces import Faces
from rules.dice.formula import Computed, Formula, Group
from rules.dice.limits import MOST_THROWS, MOST_TOTAL, TOO_LARGE
from rules.dice.pool import Pool
from rules.dice.scoring import keep_and_drop, successes
from rules.dice.source import Dice
from rules.dice.throwing import Thrown, throw
from rules.refusal import Refusal


@dataclass(slots=True)
class Part:
    """A formula within a term, once it is rolled."""

    formula: Formula
    terms: list["RolledTerm"]
    total: int


@dataclass(slots=True)
class RolledGroup:
    group: Group
    parts: list[Part]
    kept: list[int]  # totals
    dropped: Collection[int]  # places in `parts`
    total: int


@dataclass(slots=True)
class RolledComputed:
    parts: list[Part]
    thrown: Thrown
    total: int

    @property
    def kept(self) -> list[int]:
        return self.thrown.kept


RolledTerm = Thrown | RolledGroup | RolledComputed


@dataclass(slots=True)
class Result:
    roll: Roll
    terms: list[RolledTerm]
    total: int

    @property
    def success(self) -> bool | None:
        return self.roll.target.met_by(self.total) if self.roll.target else None

    @property
    def botched(self) -> bool:
        """No die succeeded and at least one failed. Cancelled successes are a plain failure."""
        if self.total >= 0 or not self.roll.can_botch:
            return False
        return not self.showing(self.roll.formula.terms[0].hits)

    @property
    def thrown(self) -> list[Thrown]:
        """Every pool that was thrown, in order."""
        return list(_thrown_in(self.terms))

    def showing(self, faces: Faces) -> int:
        """How many of the first term's kept dice show one of those faces."""
        return len([value for value in self.terms[0].kept if value in faces])


def _thrown_in(terms: Iterable[RolledTerm]) -> Iterator[Thrown]:
    for term in terms:
        if isinstance(term, Thrown):
            yield term
            continue
        for part in term.parts:
            yield from _thrown_in(part.terms)
        if isinstance(term, RolledComputed):
            yield term.thrown


def roll_all(expression: Expression, dice: Dice) -> list[Result]:
    """One result for each roll and each of its repeats."""
    roller, results = _Roller(dice), []
    for roll in expression.with_repeats:
        terms, total = roller.roll(roll.formula)
        results.append(Result(roll, terms, total))
    return results


class _Roller:
    """It counts the dice that it throws, up to the limit."""

    __slots__ = ("dice", "spare")

    def __init__(self, dice: Dice) -> None:
        self.dice, self.spare = dice, MOST_THROWS

    def roll(self, formula: Formula) -> tuple[list[RolledTerm], int]:
        terms: list[RolledTerm] = []
        totals = []
        rolled: RolledTerm
        for term in formula.terms:
            if isinstance(term, Pool):
                rolled = throw(term, self.dice, self.spare)
                self.spare -= len(rolled.faces)
            elif isinstance(term, Group):
                rolled = self._group(term)
            else:
                rolled = self._computed(term)
            terms.append(rolled)
            totals.append(rolled.total)
        total = formula.total(totals)
        if abs(total) > MOST_TOTAL:
            raise Refusal(TOO_LARGE)
        return terms, total

    def _parts(self, term: Group | Computed) -> list[Part]:
        return [Part(formula, *self.roll(formula)) for formula in term.parts]

    def _group(self, group: Group) -> RolledGroup:
        parts = self._parts(group)
        totals = [part.total for part in parts]
        places, dropped = keep_and_drop(group.keeps, totals, range(len(totals)))
        kept = worths = [totals[place] for place in places]
        if group.hits:
            worths = [successes(total, group.hits, group.misses) for total in kept]
        return RolledGroup(group, parts, kept, dropped, sum(worths))

    def _computed(self, term: Computed) -> RolledComputed:
        parts = self._parts(term)
        thrown = throw(term.settled(part.total for part in parts), self.dice, self.spare)
        self.spare -= len(thrown.faces)
        return RolledComputed(parts, thrown, thrown.total)
