"""Asking about a name that would make something new, but looks like a slip for one that exists."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards.card import Button, Card
from rules import names
from rules.text import clip, fold, quoted

_ALIKE = 80  # RapidFuzz's score, out of 100


def likely_meant(typed: str, known: Sequence[str]) -> str | None:
    """Return the known name that this begins or misspells. "Ritual 2" is no slip for "Ritual 1"."""
    from rapidfuzz import fuzz  # slow to import

    known = [name for name in known if _digits(name) == _digits(typed)]
    misspelt = (name for name in known if fuzz.ratio(fold(name), fold(typed)) >= _ALIKE)
    return next(iter(names.matches(typed, known)), None) or next(misspelt, None)


def _digits(name: str) -> list[str]:
    return [each for each in name if each.isdigit()]


def question(what: str, action: Any, near: str) -> Card:
    """Return the card that asks. The action needs the arguments `name` and `is_new`."""
    controls = [
        Button(clip(near, 60), replace(action, name=near), "primary", once="n"),
        Button(f"A new {what}", replace(action, is_new=True), once="n"),
    ]
    title = f"Did you mean the {what} {near}, or a new one called {quoted(action.name)}?"
    return Card(title, controls=controls, private=True)
