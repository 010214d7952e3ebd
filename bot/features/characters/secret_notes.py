"""The note that only a table's GM can read.

A player's character has one for each table, so that moving it to a table that they run shows them
nothing. An NPC has one, wherever it is.
"""

from typing import Any

from bot.engine.character import Character
from bot.engine.profile import SecretNote
from rules.refusal import Refusal

_MOST_TABLES = 5


def read(hero: Character[Any]) -> str:
    return next((note.text for note in hero.profile.secret_notes if _is_here(hero, note)), "")


def write(hero: Character[Any], text: str) -> None:
    if hero.table_id is None:
        raise Refusal(f"{hero.name} is not seated at a table, so has no GM to read a secret note.")
    notes = [note for note in hero.profile.secret_notes if not _is_here(hero, note)]
    if text:
        if len(notes) >= _MOST_TABLES:
            raise Refusal(f"{hero.name} has secret notes at {_MOST_TABLES} other tables already.")
        notes.append(SecretNote(table_id=hero.table_id, text=text))
    hero.amend(secret_notes=notes)


def _is_here(hero: Character[Any], note: SecretNote) -> bool:
    return hero.is_npc or note.table_id == hero.table_id
