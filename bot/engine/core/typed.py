"""The names and values of settings, as people type them."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import TypeVar

from rules import names
from rules.text import fold

T = TypeVar("T")

_SEPARATORS = re.compile(r"[._/:›>\[\]]|(?<=[a-z])-(?=[a-z])")
_YES, _NO = ("yes", "on", "true", "y"), ("no", "off", "false", "n")


def spaced(text: str) -> str:
    """Return text as plain words, so that `heal_at_zero` and `Heal-at-zero` are equal."""
    return " ".join(_SEPARATORS.sub(" ", fold(text)).split())


def word(value: object) -> str:
    """Return a setting's value as it is shown, and as it can be typed back."""
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name.replace("_", " ").title()
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def choice(typed: str, choices: Sequence[T], what: str) -> T:
    """Return the choice that was typed, or refuse. Yes, on and true all mean the same."""
    wanted = spaced(typed)
    alike = next((same for same in (_YES, _NO) if wanted in same), (wanted,))
    for each in choices:
        if spaced(word(each)) in alike or (isinstance(each, Enum) and str(each.value) == wanted):
            return each
    if len(near := names.matches(wanted, choices, lambda each: spaced(word(each)))) == 1:
        return near[0]
    raise names.unknown(typed, [word(each) for each in choices], what)
