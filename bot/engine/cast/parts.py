"""The bulky parts of a character, such as its pack and its portrait.

Each is a document of its own, so that play neither reads nor writes it. It has its character's
owner and table, and a change to it counts as a change to the character.
"""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from bot.engine.core.character import Character, part_key
from bot.engine.core.versions import Shape, Upgrade
from rules.model import Model
from storage.documents import Document, keyed

M = TypeVar("M", bound=Model)


class Part(Generic[M]):
    def __init__(self, kind: str, model: type[M], *, upgrades: Sequence[Upgrade] = ()) -> None:
        self.kind, self.shape = kind, Shape(kind, model, upgrades)

    def get(self, character: Character[Any]) -> M | None:
        if self.kind not in character.profile.parts:
            return None
        stored = character.session.get(part_key(self.kind, character.key))
        return self.shape.read(stored) if stored else None

    def preload(self, several: Sequence[Character[Any]]) -> None:
        """Fetch this part of these characters in one query."""
        if holders := [each for each in several if self.kind in each.profile.parts]:
            holders[0].session.load([keyed(part_key(self.kind, each.key)) for each in holders])

    def replaced(self, character: Character[Any]) -> M | None:
        """Return the part as this command found it, if the command has changed it."""
        session, key = character.session, part_key(self.kind, character.key)
        before = session.before(key) if key in session.changed else None
        return self.shape.read(before) if before and before.body else None

    def put(self, character: Character[Any], value: M | None) -> None:
        _write(character, self.kind, None if value is None else self.shape.write(value))


def copy_all(source: Character[Any], copy: Character[Any]) -> None:
    """Copy a character's notes, equipped items and parts to a new character."""
    was = source.profile
    copy.amend(note=was.note, secret_notes=was.secret_notes, equipped=was.equipped)
    for kind in was.parts:
        _write(copy, kind, source.session.before(part_key(kind, source.key)).body)


def delete_all(character: Character[Any]) -> None:
    for kind in character.profile.parts:
        character.session.delete(part_key(kind, character.key))


def _write(character: Character[Any], kind: str, body: str | None) -> None:
    key, kinds = part_key(kind, character.key), set(character.profile.parts)
    if body is not None:
        character.session.put(Document(key, kind, body, character.owner, character.table_id))
        kinds.add(kind)
    elif kind in kinds:
        character.session.delete(key)
        kinds.remove(kind)
    else:
        return
    character.profile = character.profile.but(parts=sorted(kinds))
    character.store()
