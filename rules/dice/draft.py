"""A roll while it is being read: the place in its text, and the formula so far."""

import re
import string
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice.formula import NEXT_TERM, Formula, Step, Term
from rules.dice.fudge import Edge
from rules.dice.hints import hint
from rules.dice.limits import MOST_TOTAL, TOO_LARGE
from rules.dice.modifiers import with_edge
from rules.dice.pool import Pool
from rules.refusal import Refusal

_SHOWN = 30  # characters on each side of a slip

# One character for one, so that a place in the lowered text is the same place in what was typed.
_LOWER = (
    str.maketrans(string.ascii_uppercase + "ДК", string.ascii_lowercase + "дк")
    | {wide: ord(chr(wide - 0xFEE0).lower()) for wide in range(0xFF01, 0xFF5F)}
    | str.maketrans("−‐‑–—×÷’", "-----*/'")
)
_SERVER_EMOJI = re.compile(r"<a?(:\w+:)[0-9]+>")


def lowered(typed: str) -> str:
    text = typed.lower() if typed.isascii() else typed.translate(_LOWER)
    if "<" in text:  # an emoji's name and id are no notation, whatever they look like
        text = _SERVER_EMOJI.sub(lambda found: "□" * len(found[0]), text)
    return text


class Cursor:
    """A position in a roll's text, which must be single-spaced. Moving it skips any space."""

    __slots__ = ("at", "notes", "text", "typed")

    def __init__(self, typed: str) -> None:
        self.typed, self.text, self.at = typed, lowered(typed), 0
        self.notes: list[str] = []  # on how the current roll was read

    @property
    def ended(self) -> bool:
        return self.at >= len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.move_to(found.end())
        return found

    def move_to(self, place: int) -> None:
        self.at = place + 1 if self.text.startswith(" ", place) else place

    def as_typed(self, start: int, end: int) -> str:
        return _SERVER_EMOJI.sub(r"\1", self.typed[start:end])

    def number(self, found: re.Match[str], group: int | str = 0) -> int:
        number = int(found[group].replace(" ", ""))
        if abs(number) > MOST_TOTAL:
            raise self.stuck(TOO_LARGE, at=found.start(group))
        return number

    def note_comparison(self, comparison: str, number: int | None) -> None:
        """Note for the card that > or < leaves the number out, since Roll20's include it."""
        if comparison in ("<", ">"):
            self.notes.append(
                f"{comparison}{number} leaves out {number}; {comparison}={number} includes it"
            )

    def stuck(self, why: str = "", *, at: int | None = None) -> Refusal:
        """Return a refusal that marks where reading stopped, with `why` or else a guessed hint."""
        at = self.at if at is None else at
        before, after = self.typed[:at], self.typed[at:]
        if len(before) > _SHOWN:
            before = f"…{before[-_SHOWN:]}"
        if len(after) > _SHOWN:
            after = f"{after[:_SHOWN]}…"
        return Refusal(f"Stuck at “{before}▸{after}”.\n{why or hint(self.text, at)}")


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
