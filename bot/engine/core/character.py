"""A character of any game, as a command holds it."""

from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from bot.cards.markup import named
from bot.engine.core.profile import PROFILE, Profile
from bot.engine.core.sheets import RECENT, SHEET_TYPES, Parsed, SheetType
from bot.engine.core.versions import Unreadable
from rules.belongings import Item
from rules.model import Model
from rules.modifiers import Modifier, Modifiers, touches
from rules.refusal import Refusal
from rules.text import clip, fold
from storage.documents import Document
from storage.session import Session

S = TypeVar("S", bound=Model)

CHARACTER = PROFILE.kind
RETIRED = "retired"  # a kind of its own, so that play neither loads nor counts such characters


def part_key(kind: str, key: str) -> str:
    return f"{kind}:{key}"


class Character(Generic[S]):
    """A character, as one command holds it. Its sheet is parsed when first asked for."""

    __slots__ = ("_parsed", "_saved", "key", "owner", "profile", "session", "table_id")

    def __init__(self, session: Session, document: Document, parsed: Parsed) -> None:
        self.session, self._parsed, self.profile = session, parsed, parsed.profile
        self.key, self.owner, self.table_id = document.key, document.owner, document.table_id
        self._saved: S | None = None

    @staticmethod
    def read(session: Session, document: Document) -> "Character[Any] | None":
        parsed = RECENT.parse(document)
        return Character(session, document, parsed) if parsed else None

    @property
    def name(self) -> str:
        """Its name for a card, with a marker by which the log links to it and erasure finds it."""
        return named(self.key, self.profile.name)

    @property
    def mark(self) -> str:
        """An invisible marker, for a line that is about this character but does not name it."""
        return named(self.key, "")

    def its(self, name: str) -> str:
        """Return the name of something it owns, marked so erasure finds it on another's card."""
        return named(self.key, name)

    def short_name(self, limit: int) -> str:
        return named(self.key, clip(self.profile.name, limit))

    @property
    def plain_name(self) -> str:
        """Its name as text, for matching what was typed and for files."""
        return self.profile.name

    @property
    def ref(self) -> str:
        """What a control or another document holds in place of the name, which can change."""
        return f"#{self.key}"

    @property
    def sheet_type(self) -> SheetType[S]:
        return SHEET_TYPES[self.profile.game]

    @property
    def is_npc(self) -> bool:
        return self.owner is None

    @property
    def secret(self) -> bool:
        """Whether its numbers must be kept from players."""
        return self.owner is None and (self.profile.offstage or not self.profile.revealed)

    @property
    def offstage(self) -> bool:
        """Whether players must not know of it at all."""
        return self.owner is None and self.profile.offstage

    def is_in_scene_at(self, channel: int) -> bool:
        return self.profile.scene.endswith(f":{channel}")

    @property
    def scene_changed(self) -> bool:
        """Whether this command has moved it into or out of a scene."""
        return self.profile.scene != self._parsed.profile.scene

    @property
    def sheet(self) -> S:
        return self._saved or self._parsed.model or self.found

    @property
    def found(self) -> S:
        """The sheet as this command found it."""
        try:
            sheet: S = self._parsed.sheet()
        except ValidationError:
            raise Unreadable(f"{self.name}'s stored sheet") from None
        return sheet

    @property
    def damaged(self) -> bool:
        """Whether reading `sheet` would be refused."""
        try:
            _ = self.sheet
        except Unreadable:
            return True
        return False

    @property
    def finished(self) -> bool:
        return not self.sheet_type.unfinished(self.sheet)

    @property
    def unable(self) -> str:
        """Why it cannot act, such as "unconscious" or "not finished". Empty if it can act."""
        return self.sheet_type.unable(self.sheet) if self.finished else "not finished"

    def require_finished(self) -> None:
        if left_to_do := self.sheet_type.unfinished(self.sheet):
            raise Refusal(f"{self.name} is not finished. {left_to_do}")

    def require_able(self) -> None:
        self.require_finished()
        if reason := self.sheet_type.unable(self.sheet):
            raise Refusal(f"{self.name} is {reason}, and cannot act until healed.")

    def modifiers(self, *roll: str) -> Modifiers:
        """What its conditions and equipment add to a roll with these traits and of these kinds."""
        conditions = [
            Modifier(each.name, each.modifier)
            for each in self.profile.conditions
            if each.modifier and touches(each.applies_to, roll)
        ]
        equipment = [
            Modifier(item.name, item.bonus)
            for item in self.profile.equipped
            if item.bonus and touches(item.applies_to, roll)
        ]
        return Modifiers((*conditions, *equipment))

    @property
    def weapon(self) -> Item | None:
        return next((item for item in self.profile.equipped if item.damage), None)

    @property
    def armour(self) -> Modifiers:
        worn = (item for item in self.profile.equipped if item.armour)
        return Modifiers(tuple(Modifier(item.name, item.armour) for item in worn))

    @property
    def found_profile(self) -> Profile:
        return self._parsed.profile

    def came_from(self, document: Document) -> bool:
        return self._parsed.body == document.body

    def save(self, sheet: S) -> None:
        if sheet != self.sheet:
            self._saved = sheet
            self.store()

    def amend(self, **profile: Any) -> None:
        amended = self.profile.but(**profile)
        if amended != self.profile:
            self.profile = amended
            self.store()

    def store(self, *, new: bool = False) -> None:
        """Write the character. Call it after changing `owner` or `table_id`."""
        body = RECENT.write(self.key, self.profile, self._parsed, self._saved)
        kind, name = (
            (RETIRED, None) if self.profile.retired else (CHARACTER, fold(self.profile.name))
        )
        if self.profile.parts:
            self._bring_parts()
        self.session.put(Document(self.key, kind, body, self.owner, self.table_id, name), new=new)

    def _bring_parts(self) -> None:
        was = self.session.get(self.key)
        if was and (was.owner, was.table_id) != (self.owner, self.table_id):
            for kind in self.profile.parts:
                if part := self.session.get(part_key(kind, self.key)):
                    self.session.put(part._replace(owner=self.owner, table_id=self.table_id))
