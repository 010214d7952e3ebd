"""Rolling what the notation describes, pool by pool. The results make a tree, like the formula."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.dice import fudge
from rules.dice.expression import Expression, Roll
from rules.dice.faces import Faces
from rules.dice.formula import Computed, Formula, Group
from rules.dice.limits import MOST_THROWS, MOST_TOTAL, TOO_LARGE
from rules.dice.pool import Pool
from rules.dice.scoring import keep_and_drop, successes
from rules.dice.source import Dice
from rules.refusal import Refusal


@dataclass(slots=True)
class Thrown:
    """A pool that has been thrown. A die's place is its index in `faces`, in rolling order."""

    pool: Pool
    faces: list[int]
    values: list[int]  # what the die at each place is worth
    total: int
    rerolled: Collection[int] = ()
    dropped: Collection[int] = ()
    compounded: Mapping[int, Sequence[int]] | None = None  # the places that were added to each die

    @property
    def places(self) -> list[int]:
        """The dice's places in the order to show them, less dice that were added to another."""
        added = {place for places in (self.compounded or {}).values() for place in places}
        places = [place for place in range(len(self.faces)) if place not in added]
        if self.pool.sort:
            places.sort(key=self.values.__getitem__, reverse=self.pool.sort == "sd")
        return places

    @property
    def kept(self) -> list[int]:
        """The values of the dice that count."""
        out = {*self.rerolled, *self.dropped}
        return [self.values[place] for place in self.places if place not in out]


def throw(pool: Pool, dice: Dice, spare: int) -> Thrown:
    """Throw a pool and apply its modifiers. It is refused if it needs over `spare` dice."""
    if pool.number > spare:
        raise _too_many()
    if pool.fudge:
        faces = [face - 2 for face in dice.roll(pool.number, pool.sides)]
        thrown = Thrown(pool, faces, faces, sum(faces))
        if pool.edge and (ignored := fudge.ignored(faces, pool.edge)) is not None:
            thrown.dropped = (ignored,)
            thrown.total -= faces[ignored]
    elif pool.reroll or pool.explode:
        thrown = _throw_until_settled(pool, dice, spare)
    else:
        faces = dice.roll(pool.number, pool.sides)
        thrown = Thrown(pool, faces, faces, sum(faces))
    if pool.keeps or pool.hits or pool.compounds or pool.least or pool.greatest is not None:
        _score(thrown)
    return thrown


def _score(thrown: Thrown) -> None:
    pool = thrown.pool
    places: Sequence[int] = range(len(thrown.faces))
    if thrown.rerolled:
        places = [place for place in places if place not in thrown.rerolled]
    if pool.compounds:
        _compound(thrown, places)
        places = places[: pool.number]
    if pool.least or pool.greatest is not None:
        thrown.values = [pool.bounded(value) for value in thrown.values]
    if pool.keeps:
        places, thrown.dropped = keep_and_drop(pool.keeps, thrown.values, places)
    values, hits, misses, total = thrown.values, pool.hits, pool.misses, 0
    for place in places:
        total += successes(values[place], hits, misses) if hits else values[place]
    thrown.total = total


def _throw_until_settled(pool: Pool, dice: Dice, spare: int) -> Thrown:
    """Reroll and explode until no die calls for more. Dice from explosions are rerolled too."""
    faces: list[int] = []
    rerolled: set[int] = set()
    reroll, explode = pool.reroll, pool.explode
    waiting, earned, may_reroll = pool.number, 0, True
    first_added = total = 0
    while waiting:
        if len(faces) + waiting > spare:
            raise _too_many()
        fresh, waiting = dice.roll(waiting, pool.sides), 0
        for place, face in enumerate(fresh, len(faces)):
            if may_reroll and face in reroll:
                rerolled.add(place)
                waiting += 1
                continue
            total += face
            if face in explode:
                earned += 1
        faces += fresh
        may_reroll = pool.until_clear or not waiting
        if not waiting:
            waiting, earned = earned, 0
            first_added = first_added or len(faces)
    values = faces
    if pool.penetrates:
        values = faces[:first_added] + [face - 1 for face in faces[first_added:]]
        total = sum(value for place, value in enumerate(values) if place not in rerolled)
    return Thrown(pool, faces, values, total, rerolled)


def _compound(thrown: Thrown, places: Sequence[int]) -> None:
    """Add each explosion's die to the value of the die that exploded, in rolling order."""
    pool, values = thrown.pool, list(thrown.values)
    added: dict[int, list[int]] = {}
    waiting = deque(place for place in places[: pool.number] if thrown.faces[place] in pool.explode)
    for place in places[pool.number :]:
        die = waiting.popleft()
        added.setdefault(die, []).append(place)
        values[die] += values[place]
        if thrown.faces[place] in pool.explode:
            waiting.append(die)
    thrown.values, thrown.compounded = values, added


def _too_many() -> Refusal:
    return Refusal(f"Rerolls and explosions can bring a roll to {MOST_THROWS:,} dice at most.")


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
