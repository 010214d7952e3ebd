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
    """A formula, once it is rolled."""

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
class Result(Part):
    roll: Roll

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
    results, spare = [], MOST_THROWS
    for roll in expression.with_repeats:
        terms, total, spare = _roll(roll.formula, dice, spare)
        results.append(Result(roll.formula, terms, total, roll))
    return results


def _roll(formula: Formula, dice: Dice, spare: int) -> tuple[list[RolledTerm], int, int]:
    """Roll a formula. Return its terms, its total, and what is left of `spare` dice to throw."""
    terms: list[RolledTerm] = []
    rolled: RolledTerm
    added = 0
    for term in formula.terms:
        if isinstance(term, Pool):
            rolled = throw(term, dice, spare)
            spare -= len(rolled.faces)
        else:
            rolled, spare = _roll_with_parts(term, dice, spare)
        terms.append(rolled)
        added += rolled.total
    bonus = formula.bonus
    total = formula.total([each.total for each in terms]) if bonus is None else added + bonus
    if abs(total) > MOST_TOTAL:
        raise Refusal(TOO_LARGE)
    return terms, total, spare


def _roll_with_parts(term: Group | Computed, dice: Dice, spare: int) -> tuple[RolledTerm, int]:
    parts = []
    for formula in term.parts:
        terms, total, spare = _roll(formula, dice, spare)
        parts.append(Part(formula, terms, total))
    totals = [part.total for part in parts]
    if isinstance(term, Computed):
        thrown = throw(term.settled(totals), dice, spare)
        return RolledComputed(parts, thrown, thrown.total), spare - len(thrown.faces)
    places, dropped = keep_and_drop(term.keeps, totals, range(len(totals)))
    kept = worths = [totals[place] for place in places]
    if term.hits:
        worths = [successes(total, term.hits, term.misses) for total in kept]
    return RolledGroup(term, parts, kept, dropped, sum(worths)), spare
