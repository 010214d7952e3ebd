"""The parts of a pack, and how each is found at a table, added to it and written from it.

A new part needs an entry and a list on `entries.Pack`, and a line in `PARTS`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.engine.core.actions import ACTIONS
from bot.engine.core.context import Context
from bot.engine.core.documents import DOCUMENT_TYPES
from bot.engine.core.handlers import run
from bot.engine.core.tables import GENERAL, GeneralRules
from bot.engine.core.typed import word
from bot.engine.play.games import games
from bot.features.clocks.actions import MakeOrShowClock
from bot.features.clocks.state import CLOCK
from bot.features.homebrew import state as homebrew
from bot.features.packs import journal, npcs
from bot.features.packs.entries import Clock, Entry, Homebrew, HouseRule, Pack, Stunt
from bot.features.packs.faults import blaming
from rules import names
from rules.text import count, fold, loose

_STUNT_BOOK = "fudge-stunts"  # a kind of document


class Part(NamedTuple):
    field: str  # of `Pack`
    noun: str
    held: Callable[[Context], Mapping[str, str]]  # the names of the table's own, by any key
    written: Callable[[Context, Sequence[str]], Sequence[Entry]]  # for some of those keys
    add: Callable[[Context, Sequence[Any]], None]  # of entries that do not clash
    taken: Callable[[Context], Iterable[str]] | None = None  # what clashes, if not just `held`
    is_public: bool = False  # players can read it, so the table is told of it

    def counted(self, number: int) -> str:
        return count(number, self.noun)


class Sorted(NamedTuple):
    """One part of a pack, at one table."""

    part: Part
    new: list[Entry]
    clashing: list[Entry]


def sort(context: Context, pack: Pack) -> list[Sorted]:
    """Return the pack's entries, with those apart whose names the table has already."""
    found = []
    for part in PARTS:
        if entries := pack.lists[part.field]:
            used = part.taken(context) if part.taken else part.held(context).values()
            taken, each = set(map(loose, used)), Sorted(part, [], [])
            for entry in entries:
                clashes = taken.intersection(map(loose, [entry.name, *entry.names]))
                (each.clashing if clashes else each.new).append(entry)
            found.append(each)
    return found


def add(context: Context, parts: Sequence[Sorted]) -> None:
    for each in parts:
        if each.new:
            each.part.add(context, each.new)
    # Otherwise the engine would offer to bring every one of the new NPCs on at once.
    context.characters.clear()


def _homebrew(context: Context) -> dict[str, Homebrew]:
    written = (Homebrew.model_validate(dict(entry)) for entry in homebrew.entries(context))
    return {entry.names[0]: entry for entry in written}


def _add_homebrew(context: Context, entries: Sequence[Homebrew]) -> None:
    for entry in entries:
        with blaming("homebrew", entry):
            homebrew.add(context, entry.kind, entry.name, entry.details)


def _house_rules(context: Context) -> dict[str, Any]:
    stored = context.table.house_rules
    return {f"{game}.{rule}": value for game in stored for rule, value in stored[game].items()}


def _written_house_rules(context: Context, keys: Sequence[str]) -> list[HouseRule]:
    rules = _house_rules(context)
    return [HouseRule(name=key, value=rules[key]) for key in keys if key in rules]


def _add_house_rules(context: Context, entries: Sequence[HouseRule]) -> None:
    """Only an exact key will do, as no other spelling would be seen to clash."""
    models = {GENERAL: GeneralRules} | {key: game.house_rules for key, game in games().items()}
    keys = [
        f"{key}.{rule}" for key, model in models.items() if model for rule in model.model_fields
    ]
    for entry in entries:
        with blaming("house_rule", entry):
            if entry.name not in keys:
                raise names.unknown(entry.name, keys, "house rule")
            setting = {"rule": entry.name, "value": word(entry.value)}
            run(context, ACTIONS["houserule.set"].build(setting))


def _starter_stunts() -> Sequence[Any]:
    initial = DOCUMENT_TYPES[_STUNT_BOOK].initial
    return initial().stunts if initial else ()


def _stunts(context: Context) -> dict[str, Any]:
    book = DOCUMENT_TYPES[_STUNT_BOOK].get(context)
    own = book.stunts if book else ()
    return {stunt.name: stunt for stunt in own if stunt not in _starter_stunts()}


def _written_stunts(context: Context, keys: Sequence[str]) -> list[Stunt]:
    return [
        Stunt.model_validate(dict(stunt) | {"effect": stunt.effect and str(stunt.effect)})
        for name, stunt in _stunts(context).items()
        if name in keys
    ]


def _add_stunts(context: Context, entries: Sequence[Stunt]) -> None:
    """A stunt waits for any of its prerequisites that come later in the file."""
    left = {fold(entry.name): entry for entry in entries}
    while left:
        ready = (key for key, each in left.items() if not left.keys() & map(fold, each.requires))
        entry = left.pop(next(ready, next(iter(left))))
        with blaming("stunt", entry):
            typed = dict(entry) | {"requires": ", ".join(entry.requires)}
            run(context, ACTIONS["fudge.write"].build(typed))


def _written_clocks(context: Context, keys: Sequence[str]) -> list[Clock]:
    clocks = (clock for key, clock in CLOCK.at_table(context).items() if key in keys)
    return [Clock(name=each.name, segments=each.segments, filled=each.filled) for each in clocks]


def _add_clocks(context: Context, entries: Sequence[Clock]) -> None:
    for entry in entries:
        with blaming("clock", entry):
            run(context, MakeOrShowClock(name=entry.name, segments=entry.segments, secret=True))
        key, newest = CLOCK.at_table(context).popitem()
        CLOCK.put(context, newest.but(filled=entry.filled), key)


# In the order in which they are added: stunts and NPCs need homebrew, and buttons what they name.
PARTS = (
    Part(
        "homebrew",
        "homebrew addition",
        lambda context: {key: key for key in _homebrew(context)},
        lambda context, keys: [each for key, each in _homebrew(context).items() if key in keys],
        _add_homebrew,
        is_public=True,
    ),
    Part(
        "stunt",
        "stunt",
        lambda context: {name: name for name in _stunts(context)},
        _written_stunts,
        _add_stunts,
        lambda context: [*_stunts(context), *(each.name for each in _starter_stunts())],
        is_public=True,
    ),
    Part(
        "house_rule",
        "house rule",
        lambda context: {key: key for key in _house_rules(context)},
        _written_house_rules,
        _add_house_rules,
        is_public=True,
    ),
    Part("npc", "NPC", npcs.held, npcs.written, npcs.add, npcs.taken),
    Part("clock", "clock", journal.held_clocks, _written_clocks, _add_clocks),
    Part(
        "table",
        "random table",
        journal.held_tables,
        journal.written_tables,
        journal.add_tables,
        journal.titles,
    ),
    Part(
        "page", "page", journal.held_pages, journal.written_pages, journal.add_pages, journal.titles
    ),
)
