"""Autocomplete: what to offer while someone types an option."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.engine.cast import characters, naming, permissions
from bot.engine.cast.characters import own_characters, whole_table
from bot.engine.core import audiences
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import Prefetch
from bot.engine.play.games import game_of, sheet_in_play
from rules.model import Model
from rules.modifiers import EVERY_ROLL

S = TypeVar("S", bound=Model)

LONGEST_SUGGESTION = 100  # characters
Options = Mapping[str, Any]  # those filled in so far; any may be missing


@dataclass(frozen=True)
class Suggester:
    """Lists the choices, which are then narrowed to what is typed. A refusal offers nothing."""

    offer: Callable[[Context, Options], Sequence[str]]
    prefetch: Sequence[Prefetch] = ()


def fixed(words: Sequence[str]) -> Suggester:
    return Suggester(lambda _context, _options: words)


def playable(sheet: type[Model]) -> Suggester:
    """The caller's characters; for a GM, everyone at the table too."""

    def offer(context: Context, _options: Options) -> list[str]:
        others = characters.known_to_caller(context, sheet) if context.is_gm else []
        return naming.labels(list(dict.fromkeys([*characters.mine(context, sheet), *others])))

    return Suggester(offer, [own_characters, whole_table])


def visible(sheet: type[Model]) -> Suggester:
    """The characters whose sheets the caller may read."""

    def offer(context: Context, _options: Options) -> list[str]:
        everyone = characters.including_unseen(context, sheet)
        others = [c for c in everyone if audiences.includes(context, audiences.of_numbers(c))]
        return naming.labels(list(dict.fromkeys([*characters.mine(context, sheet), *others])))

    return Suggester(offer, [own_characters, whole_table])


def targets(sheet: type[Model]) -> Suggester:
    """Suggest NPCs, newest first, then the party."""

    def offer(context: Context, _options: Options) -> list[str]:
        everyone = characters.known_to_caller(context, sheet)
        npcs = [c for c in reversed(everyone) if c.is_npc]
        return naming.labels(npcs + [c for c in everyone if not c.is_npc])

    return Suggester(offer, [whole_table])


def from_character(
    sheet: type[S],
    words: Callable[[Context, Character[S], Options], Iterable[str]],
    acting: Callable[[Context, type[S], str | None], Character[S]] = characters.acting,
) -> Suggester:
    """Words that depend on the acting character. If several could act, each gives its own."""

    def offer(context: Context, options: Options) -> list[str]:
        try:
            candidates = [acting(context, sheet, options.get("character"))]
        except naming.Undecided as undecided:
            theirs = (c for c in undecided.candidates if permissions.may_play(context, c))
            candidates = characters.readable(theirs)
        return list(dict.fromkeys(w for each in candidates for w in words(context, each, options)))

    return Suggester(offer, [own_characters])


def from_sheet(sheet: type[S], words: Callable[[S], Iterable[str]]) -> Suggester:
    """Something on the acting character's sheet, such as its clichés."""
    return from_character(sheet, lambda _context, character, _options: words(character.sheet))


def _applies_to(_context: Context, character: Character[Model], _options: Options) -> list[str]:
    return [EVERY_ROLL, *game_of(character).applies_to(sheet_in_play(character))]


APPLIES_TO = from_character(Model, _applies_to)
