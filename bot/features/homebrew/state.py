"""Reading and changing a table's homebrew. The caller checks that a GM is asking."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.games import Game, games
from bot.engine.play.homebrew import BOOK, Book, Entry, parsed
from rules import names
from rules.homebrew import Addition
from rules.refusal import Refusal


class Kind(NamedTuple):
    model: type[Addition]
    game: Game[Any]


def kinds() -> dict[str, Kind]:
    return {
        model.kind: Kind(model, game) for game in games().values() for model in game.homebrew.kinds
    }


def read_kind(typed: str) -> str:
    return names.find(typed, list(kinds()), "kind of homebrew")


def entries(context: Context, kind: str | None = None) -> list[Entry]:
    """Return the table's homebrew, oldest first, each in the words that `add` takes."""
    book = BOOK.get(context) or Book()
    return [entry for entry in book.entries if kind in (None, entry.kind)]


def named(context: Context, kind: str | None, name: str) -> list[Entry]:
    return names.whole_matches(name, entries(context, kind), lambda entry: entry.name)


def addition(entry: Entry) -> Addition:
    return parsed(kinds()[entry.kind].model, entry)


def read(kind: str, name: str, details: str) -> Entry:
    """Return the entry that some typed text stands for, or refuse it with the cause."""
    new = kinds()[read_kind(kind)].model.read(name, details)
    entry = Entry(kind=new.kind, name=new.name, details=new.details)
    addition(entry)  # what could not be read back is refused before it is stored
    return entry


def add(context: Context, kind: str, name: str, details: str) -> Entry:
    """Add homebrew from typed text. It never overwrites: a name in use in that game is refused."""
    new = read(kind, name, details)
    for other in named(context, None, new.name):
        if kinds()[other.kind].game is kinds()[new.kind].game:
            raise Refusal(f"This table has the {other.kind} {other.name} already.")
    _store(context, Book(entries=tuple(entries(context))).merged(Book(entries=(new,))).entries)
    return new


def change(context: Context, old: Entry, new: Entry) -> list[Character[Any]]:
    """Rewrite an entry, on the table's sheets too. Return whoever cannot hold the new one."""
    _store(context, [new if entry == old else entry for entry in entries(context)])
    game = kinds()[old.kind].game
    return [
        hero
        for hero in characters.readable(characters.including_unseen(context, game.sheet))
        if not game.homebrew.follow_change(hero, addition(old), addition(new))
    ]


def remove(context: Context, gone: Entry) -> None:
    _store(context, [entry for entry in entries(context) if entry != gone])


def _store(context: Context, kept: Sequence[Entry]) -> None:
    BOOK.put(context, Book(entries=tuple(kept)))
