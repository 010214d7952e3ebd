"""A character of any game, as a command holds it."""

from typing import Any, Generic, TypeVar, cast

from pydantic import ValidationError

from bot.cards.markup import named
from bot.engine.profile import PROFILE
from bot.engine.sheets import RECENT, SHEET_TYPES, Parsed, SheetType
from bot.engine.versions import Unreadable
from rules.model import Model
from rules.refusal import Refusal
from rules.text import clip, fold
from storage.documents import Document
from storage.session import Session

S = TypeVar("S", bound=Model)

CHARACTER = PROFILE.kind


class Character(Generic[S]):
    """A command has one of these for each character that it touches. The sheet is parsed lazily."""

    __slots__ = ("_parsed", "_saved", "_session", "key", "owner", "profile", "table_id")

    def __init__(self, session: Session, document: Document, parsed: Parsed) -> None:
        self._session, self._parsed, self.profile = session, parsed, parsed.profile
        self.key, self.owner, self.table_id = document.key, document.owner, document.table_id
        self._saved: S | None = None

    @staticmethod
    def read(session: Session, document: Document) -> "Character[Any] | None":
        parsed = RECENT.parse(document)
        return Character(session, document, parsed) if parsed else None

    @property
    def name(self) -> str:
        """Its name for a card: a reference, which history links and erasure follows."""
        return named(self.key, self.profile.name)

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
        return self.owner is None and not self.profile.revealed

    @property
    def sheet(self) -> S:
        return self._saved or self.found

    @property
    def found(self) -> S:
        """The sheet as this command found it."""
        try:
            return cast("S", self._parsed.sheet())
        except ValidationError:
            raise Unreadable(f"{self.name}'s stored sheet") from None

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
        """Why it cannot act, such as "unconscious" or "not finished"; or else nothing."""
        return self.sheet_type.unable(self.sheet) if self.finished else "not finished"

    def require_finished(self) -> None:
        if left_to_do := self.sheet_type.unfinished(self.sheet):
            raise Refusal(f"{self.name} is not finished. {left_to_do}")

    def require_able(self) -> None:
        self.require_finished()
        if reason := self.sheet_type.unable(self.sheet):
            raise Refusal(f"{self.name} is {reason}, and cannot act until healed.")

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
        body = RECENT.write(self.key, self.profile, self._saved or self._parsed.contents)
        name = fold(self.profile.name)
        self._session.put(
            Document(self.key, CHARACTER, body, self.owner, self.table_id, name), new=new
        )
