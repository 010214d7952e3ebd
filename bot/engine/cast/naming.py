"""Telling characters apart by name, though two may share one, and asking what was meant."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from bot.cards.card import Action
from bot.cards.markup import NAME, NAME_END, NAME_TEXT, member, plain
from bot.engine.core.character import Character
from rules import names
from rules.model import Model
from rules.text import fold

S = TypeVar("S", bound=Model)

REF = re.compile(r"#([0-9a-z]{14,15})$")
_SHARED = re.compile(f"{NAME}([0-9a-z]+){NAME_TEXT}([^{NAME_END}]*){NAME_END} \\([^)]*\\)")
_WHOSE = re.compile(r" \(.*\)$")  # ends a label, which Discord sometimes sends for its value


class Undecided(Exception):
    """Several characters could act, or fit a typed name. The engine answers with a picker."""

    def __init__(self, candidates: Sequence[Character[Any]], typed: str = "") -> None:
        self.candidates, self.typed = candidates, typed


class Reading(NamedTuple):
    """One thing that a command could mean."""

    label: str
    # What to run; or a function that makes it from the action that was asked for.
    action: Action | Callable[[Action], Action]


class Ambiguous(Undecided):
    """A command has several meanings. The engine discards its changes and dice, and asks.

    The question is private, with a button for each reading, of which one works once. Put the
    likeliest first.
    """

    def __init__(
        self, question: str, readings: Sequence[Reading], lines: Sequence[str] = ()
    ) -> None:
        super().__init__(())
        self.question, self.readings, self.lines = question, readings, lines


def labels(characters: Sequence[Character[Any]]) -> list[str]:
    """Their names, for suggestions and controls. A name that two share is followed by its owner.

    The owner is a mention, for which the Discord edge looks up a name.
    """
    sharing = Counter(fold(character.plain_name) for character in characters)
    so_far: Counter[tuple[str, int | None]] = Counter()
    written = []
    for each in characters:
        name = fold(each.plain_name)
        so_far[name, each.owner] += 1
        whose = member(each.owner) if each.owner else "NPC"
        if so_far[name, each.owner] > 1:  # retired ones, or those of different tables
            whose += f", {so_far[name, each.owner]}"
        written.append(each.plain_name if sharing[name] == 1 else f"{each.name} ({whose})")
    return written


def typed_form(suggestion: str) -> str:
    """Return the value sent when a suggestion is picked. A shared name gains its ref."""
    return plain(_SHARED.sub(r"\2 #\1", suggestion))


def matching(typed: str, candidates: Sequence[Character[S]]) -> list[Character[S]]:
    found = names.matches(typed, candidates, lambda character: character.plain_name)
    sharing = [each for each in candidates if fold(each.plain_name) == fold(_WHOSE.sub("", typed))]
    return found or (sharing if len(sharing) > 1 else [])
