"""A formula while it is being read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice.cursor import Cursor
from rules.dice.formula import NEXT_TERM, Formula, Step, Term
from rules.dice.fudge import Edge
from rules.dice.modifiers import with_edge
from rules.dice.pool import Pool


class EdgeWord(NamedTuple):
    edge: Edge
    at: int  # in the text
    terms_before: int


@dataclass(slots=True)
class Draft:
    terms: list[Term] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    shape: str = ""
    edges: list[EdgeWord] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    level_at: int | None = None  # the place of a ladder word in the text

    @property
    def is_fudge(self) -> bool:
        return bool(self.terms) and all(term.fudge for term in self.terms)

    def add_term(self, term: Term) -> None:
        self.terms.append(term)
        self.steps.append(NEXT_TERM)
        self.shape += "%s"

    def add_number(self, number: int, written: str) -> None:
        self.steps.append(number)
        self.shape += written

    def add_tag(self, tag: str) -> None:
        self.tags.append(tag)
        self.shape += _in_shape(tag)

    def take_closing_tag(self) -> str:
        """Remove and return the only [tag] if it ends the formula, as it then labels it all."""
        if len(self.tags) != 1 or not self.shape.endswith("]"):
            return ""
        self.shape = self.shape.removesuffix(_in_shape(self.tags[0]))
        return self.tags.pop()

    def include(self, inner: "Draft", before: str, after: str) -> None:
        """Add what was read within brackets."""
        self.edges += [
            word._replace(terms_before=word.terms_before + len(self.terms)) for word in inner.edges
        ]
        self.terms += inner.terms
        self.steps += inner.steps
        self.tags += inner.tags
        self.shape += before + inner.shape + after
        if inner.level_at is not None:
            self.level_at = inner.level_at

    def finished(self, cursor: Cursor) -> Formula:
        if self.level_at is not None and not self.is_fudge:
            raise cursor.stuck("A ladder word goes with Fudge dice: 4dF+Good.", at=self.level_at)
        if self.edges:
            self._give_edge(cursor)
        return Formula(tuple(self.terms), tuple(self.steps), self.shape)

    def _give_edge(self, cursor: Cursor) -> None:
        """Apply adv or dis to the only dice before it, or else to the only d20 or Fudge dice."""
        edge, at, terms_before = self.edges[-1]
        if len(self.edges) > 1:
            raise cursor.stuck(
                "Use adv or dis once. One of each cancels, so leave both out.", at=at
            )
        pools = [(place, term) for place, term in enumerate(self.terms) if isinstance(term, Pool)]
        if terms_before == 1:
            meant = [(place, pool) for place, pool in pools if place == 0]
        else:
            meant = [(place, pool) for place, pool in pools if pool.fudge or pool.sides == 20]
        if len(meant) != 1:
            why = "It is unclear which dice that is for. Spell it out: 2d8kh1 + 1d6."
            raise cursor.stuck(why, at=at)
        [(place, pool)] = meant
        self.terms[place] = with_edge(pool, edge)


def _in_shape(tag: str) -> str:
    return f" [{tag.replace('%', '%%')}]"
