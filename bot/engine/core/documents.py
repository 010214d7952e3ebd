"""Documents other than characters and scenes: approvals, stunt books, macros."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, TypeVar

from bot.engine.core.context import Context
from bot.engine.core.tables import Caller
from bot.engine.core.versions import Shape, Upgrade
from rules.model import Model
from storage.documents import Document, Want, at_table, keyed, owned

M = TypeVar("M", bound=Model)
Follow = Callable[[Context], None]


class DocumentType(Generic[M]):
    """Where one kind of document is kept: one for each table or member, or one for each `key`.

    A member's documents count as their personal data.
    """

    def __init__(
        self,
        kind: str,
        model: type[M],
        *,
        per: Literal["table", "member", "member at a table"] = "table",
        undoable: bool = True,
        kept_seconds: int | None = None,
        upgrades: Sequence[Upgrade] = (),
        pooled: Callable[[M | None, M], M] | None = None,
        merged: Callable[[M, M], M] | None = None,
        initial: Callable[[], M] | None = None,
    ) -> None:
        self.kind, self.per, self.undoable = kind, per, undoable
        self.kept_seconds = kept_seconds  # after it was last written; by default, for good
        # When a channel is linked to a table, these combine its document with the table's.
        # `pooled` moves the channel's document, and `merged` copies it.
        self.pooled, self.merged = pooled, merged
        self.initial = initial  # gives what a table has before one is stored, if anything
        self.restored: Follow | None = None
        self.shape = Shape(kind, model, upgrades)
        DOCUMENT_TYPES[kind] = self

    def when_restored(self, follow: Follow) -> Follow:
        """Register a function to run when an undo or a channel link brings in such a document."""
        self.restored = follow
        return follow

    def get(self, context: Context, key: str = "") -> M | None:
        """Return the document, or None if there is none. Raise `Unreadable` if it is damaged."""
        stored = context.session.get(self._key(context, key))
        return self.shape.read(stored) if stored else None

    def at_table(self, context: Context) -> dict[str, M]:
        """Return the table's documents of this kind, by key. Those from `add` are oldest first."""
        return self._by_key(context.session.find(at_table(context.table_id, self.kind)))

    def of_member(self, context: Context) -> dict[str, M]:
        """Return the caller's documents of this kind, by key. Those from `add` are oldest first."""
        return self._by_key(context.session.find(owned(context.user, self.kind)))

    def put(self, context: Context, value: M, key: str = "", *, lasting: bool = False) -> None:
        """Store the document. With `lasting`, the write is bookkeeping and is not undone."""
        document = self._document(context, value, key)
        context.session.put(document, undoable=self.undoable and not lasting)

    def add(self, context: Context, value: M) -> str:
        """Store one under a new key, and return the key."""
        key = context.new_key()
        context.session.put(self._document(context, value, key), undoable=self.undoable, new=True)
        return key

    def drop(self, context: Context, key: str = "") -> None:
        context.session.delete(self._key(context, key), undoable=self.undoable)

    def prefetch(self, caller: Caller, table_id: int) -> list[Want]:
        return [keyed(f"{self.kind}:{table_id if self.per == 'table' else caller.user}")]

    def _by_key(self, stored: list[Document]) -> dict[str, M]:
        return {each.key.partition(":")[2]: self.shape.read(each) for each in stored}

    def _key(self, context: Context, key: str) -> str:
        return f"{self.kind}:{key or (context.table_id if self.per == 'table' else context.user)}"

    def _document(self, context: Context, value: M, key: str) -> Document:
        document = Document(self._key(context, key), self.kind, self.shape.write(value))
        if self.kept_seconds:
            document = document._replace(until=context.now + self.kept_seconds)
        return document._replace(
            owner=None if self.per == "table" else context.user,
            table_id=None if self.per == "member" else context.table_id,
        )


DOCUMENT_TYPES: dict[str, DocumentType[Any]] = {}
