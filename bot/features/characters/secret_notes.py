"""The note that only a table's GM can read.

A player's character has one for each table, so that moving it to a table that they run shows them
nothing. An NPC has one, wherever it is.

A note is stored in parts. The first is the GM's text, even if that is empty, and the rest hold the
owner's additions. So whether an addition fits never depends on what the GM wrote.
"""

from collections.abc import Sequence
from typing import Any

from bot.engine.core.character import Character
from bot.engine.core.profile import SecretNote
from rules.refusal import Refusal
from rules.text import NOTE_LIMIT

_MOST_TABLES, _MOST_ADDED_PARTS = 25, 4


def parts(hero: Character[Any], table_id: int | None = None) -> list[str]:
    """Return the GM's text and then the additions, at that table or else at the character's own."""
    notes = hero.profile.secret_notes
    return [n.text for n in notes if _is_at(hero, n, table_id or hero.table_id)] or [""]


def write(hero: Character[Any], text: str) -> None:
    """Replace the GM's text. With no text, remove the whole note, its additions included."""
    elsewhere = {note.table_id for note in hero.profile.secret_notes} - {hero.table_id}
    if text and len(elsewhere) >= _MOST_TABLES:
        raise Refusal(f"{hero.name} has secret notes at {_MOST_TABLES} other tables already.")
    store(hero, [text, *parts(hero)[1:]] if text else [])


def add(hero: Character[Any], addition: str) -> None:
    """Add the owner's words, after all else."""
    text, *added = parts(hero)
    added = [*added[:-1], *_joined(added[-1], addition)] if added else [addition]
    if len(added) > _MOST_ADDED_PARTS:
        raise Refusal("Your own additions have filled their room. Ask the GM to clear the note.")
    store(hero, [text, *added])


def merge(hero: Character[Any], source: int, target: int) -> None:
    """Copy one table's note into another's. The original stays, for if they are unlinked."""
    ours, theirs = parts(hero, target), parts(hero, source)
    known = "\n".join(["", *ours, ""])
    new = ["" if f"\n{part}\n" in known else part for part in theirs]  # they may have met before
    store(hero, [*_joined(ours[0], new[0]), *ours[1:], *filter(None, new[1:])], target)


def keep_for_gm(npc: Character[Any]) -> None:
    """Make both of an NPC's notes this table's secret note, before it becomes a player's."""
    text, *rest = parts(npc)
    store(npc, [*_joined(text, npc.profile.note), *rest])
    npc.amend(note="")


def store(hero: Character[Any], new: Sequence[str], table_id: int | None = None) -> None:
    """Replace all the parts, at that table or else at the character's own."""
    table_id = table_id or hero.table_id
    if table_id is None:
        raise Refusal(f"{hero.name} is not seated at a table, so has no GM to read a secret note.")
    others = [note for note in hero.profile.secret_notes if not _is_at(hero, note, table_id)]
    here = [SecretNote(table_id=table_id, text=part) for part in new] if any(new) else []
    hero.amend(secret_notes=others + here)


def _joined(first: str, second: str) -> list[str]:
    """Return two texts as one part, or as two if that would be too long."""
    both = f"{first}\n{second}".strip()
    return [both] if len(both) <= NOTE_LIMIT else [first, second]


def _is_at(hero: Character[Any], note: SecretNote, table_id: int | None) -> bool:
    return hero.is_npc or note.table_id == table_id
