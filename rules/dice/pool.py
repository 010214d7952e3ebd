"""A pool: some dice of one kind, and what is done with them."""

from typing import NamedTuple

from rules.dice import scoring
from rules.dice.faces import NO_FACES, Faces, as_comparison, in_common
from rules.dice.fudge import MINUS, PLUS, Edge
from rules.dice.limits import MOST_TOTAL
from rules.dice.scoring import Keep


class Pool(NamedTuple):
    """Dice of one kind, with modifiers that apply in the order of these fields.

    A die's face is what it shows. Its value is what it is worth after compounding, penetrating and
    any least or greatest face, and is what keeping and counting look at.
    """

    number: int
    sides: int
    fudge: bool = False
    reroll: Faces = NO_FACES
    until_clear: bool = False  # otherwise a die is rerolled only once
    explode: Faces = NO_FACES  # an explosion adds a die to the pool
    compounds: bool = False  # or else adds to the die that exploded
    penetrates: bool = False  # what an explosion adds is worth one less
    least: int | None = None
    greatest: int | None = None
    keeps: tuple[Keep, ...] = ()
    edge: Edge | None = None  # on Fudge dice; on another die it becomes a keep
    hits: Faces = NO_FACES  # with these, the pool counts successes instead of adding up
    misses: Faces = NO_FACES  # each takes a success away
    sort: str = ""  # "sa" or "sd", to show the dice in ascending or descending order

    @property
    def faces(self) -> range:
        return range(MINUS, PLUS + 1) if self.fudge else range(1, self.sides + 1)

    @property
    def values(self) -> range:
        """The bounds of what a die can be worth."""
        faces = self.faces
        lowest = 0 if self.penetrates and not self.compounds else faces[0]
        highest = MOST_TOTAL if self.compounds else faces[-1]
        return range(self.bounded(lowest), self.bounded(highest) + 1)

    @property
    def explodes(self) -> bool:
        """Whether any die can explode, which none can if all such faces are rerolled away."""
        return bool(self.explode) and self.weight(self.explode) > 0

    @property
    def is_bounded(self) -> bool:
        return self.least is not None or self.greatest is not None

    def bounded(self, value: int) -> int:
        if self.least is not None and value < self.least:
            return self.least
        return value if self.greatest is None or value < self.greatest else self.greatest

    def weight(self, faces: Faces) -> int:
        """The number of ways for a die to show one of those faces once its rerolls are over."""
        if not self.reroll:
            return len(faces)
        clear = len(faces) - in_common(faces, self.reroll)
        return clear if self.until_clear else clear * self.sides + len(faces) * len(self.reroll)

    @property
    def modifiers(self) -> str:
        """Its modifiers in the manual's notation, such as ro1kh3."""
        text = ""
        if self.reroll:
            text += ("rr" if self.until_clear else "ro") + self._condition(self.reroll)
        if self.explode:
            text += "!!" if self.compounds else "!"
            text += "p" if self.penetrates else ""
            text += "" if self.explode == self.faces[-1:] else self._condition(self.explode)
        if self.least is not None:
            text += f"min{self.least}"
        if self.greatest is not None:
            text += f"max{self.greatest}"
        if self.keeps or self.hits:
            text += scoring.spelled(self.keeps, self.hits, self.misses, self.values)
        text += self.sort
        return f"{text} {self.edge[:3]}" if self.edge else text

    def __str__(self) -> str:
        return f"{self.number}d{'F' if self.fudge else self.sides}{self.modifiers}"

    def _condition(self, faces: Faces) -> str:
        comparison, number = as_comparison(faces, self.faces)
        return str(number) if comparison == "=" else f"{comparison}{number}"
