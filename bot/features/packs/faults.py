"""Refusals that name the entry at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.features.packs.entries import Entry
from rules.refusal import Refusal
from rules.text import printable, quoted


def entry_name(field: str, name: str) -> str:
    """Return an entry as it is found in the file: [[npc]] “Goon”."""
    return f"[[{field}]] {quoted(printable(name))}"


def illegal(fault: str) -> Refusal:
    return Refusal(f"That pack cannot be added.\n{fault}")


@contextmanager
def blaming(field: str, entry: Entry) -> Iterator[None]:
    """Put the entry's name on any refusal."""
    try:
        yield
    except Refusal as refusal:
        cause = str(refusal).removeprefix("That file cannot be imported.\n")
        raise illegal(f"{entry_name(field, entry.name)}: {cause}") from None
