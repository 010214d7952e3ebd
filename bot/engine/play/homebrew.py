"""A table's homebrew: where it is kept, and how a game and its sheets get at it.

A stored sheet carries only the homebrew that it needs. To offer a character the rest, such as an
Ability that they have no dots in, `lent` gives a copy of the sheet that holds the table's too.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

from pydantic import ValidationError

from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from rules.homebrew import MOST_HELD, Addition
from rules.model import Model, Name, Note
from rules.refusal import Refusal
from rules.text import loose

S = TypeVar("S", bound=Model)
A = TypeVar("A", bound=Addition)

MOST_OF_A_KIND = 15


class Entry(Model):
    """One piece of homebrew, as it would be typed."""

    kind: Name
    name: Name
    details: Note

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, loose(self.name)


class Book(Model):
    entries: tuple[Entry, ...] = ()

    def merged(self, other: "Book") -> Self:
        """Return this book with the other's entries too. Of two with one name, its own is kept."""
        keys = {entry.key for entry in self.entries}
        entries = [*self.entries, *(entry for entry in other.entries if entry.key not in keys)]
        for kind, number in Counter(entry.kind for entry in entries).items():
            if number > MOST_OF_A_KIND:
                raise Refusal(
                    f"A table can have {MOST_OF_A_KIND} of each kind of homebrew, and that would"
                    f" make {number} of the kind “{kind}”. Remove some first."
                )
        return self.but(entries=entries)


BOOK = DocumentType("homebrew", Book, merged=Book.merged)


@lru_cache(maxsize=1024)
def parsed(kind: type[Addition], entry: Entry) -> Addition:
    return kind.read(entry.name, entry.details)


@dataclass(frozen=True)
class Homebrew(Generic[S, A]):
    """The kinds of homebrew that a game takes, and how its sheets hold them."""

    kinds: Sequence[type[A]]
    held: Callable[[S], Sequence[A]]
    needed: Callable[[S], Sequence[A]]  # what of that a sheet could not do without
    holding: Callable[[S, Sequence[A]], S]  # the sheet with these in place of what it holds

    def at(self, context: Context) -> list[A]:
        """Return what the command's table has added to this game."""
        return self._in(BOOK.get(context))

    def around(self, hero: Character[S]) -> list[A]:
        """Return what the character's table has added to this game."""
        stored = hero.session.get(f"{BOOK.kind}:{hero.table_id}") if hero.table_id else None
        return self._in(BOOK.shape.read(stored) if stored else None)

    def lent(self, hero: Character[S]) -> S:
        """Return the sheet, holding its table's homebrew too. Its own version of a name wins."""
        if not (offered := self.around(hero)):
            return hero.sheet
        by_name: dict[str, A] = {}
        for each in (*self.needed(hero.sheet), *offered):
            by_name.setdefault(loose(each.name), each)
        return self.holding(hero.sheet, list(by_name.values())[:MOST_HELD])

    def trimmed(self, sheet: S) -> S:
        """Return the sheet with only the homebrew that it needs, ready to save."""
        return self.holding(sheet, self.needed(sheet))

    def foreign(self, hero: Character[S]) -> list[A]:
        """Return what the sheet carries that its table lacks, or has written otherwise."""
        carried = self.held(hero.sheet)
        offered = self.around(hero) if carried else []
        return [each for each in carried if each not in offered]

    def follow_change(self, hero: Character[S], old: A, new: A) -> bool:
        """Give a sheet that carries `old` the new version. Return False if that is illegal."""
        carried = self.needed(hero.sheet)
        if old in carried:
            try:
                hero.save(self.holding(hero.sheet, [new if c == old else c for c in carried]))
            except ValidationError:
                return False
        return True

    def _in(self, book: Book | None) -> list[Any]:
        kinds = {kind.kind: kind for kind in self.kinds}
        entries = book.entries if book else ()
        return [parsed(kinds[entry.kind], entry) for entry in entries if entry.kind in kinds]


NO_HOMEBREW: Homebrew[Any, Any] = Homebrew((), lambda _: (), lambda _: (), lambda sheet, _: sheet)
