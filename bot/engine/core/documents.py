"""Documents other than characters and scenes: requests, stunt books, macros."""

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
    ) -> None:
        self.kind, self.per, self.undoable = kind, per, undoable
        self.kept_seconds = kept_seconds  # after it was last written; by default, for good
        # How a table's one takes in that of a channel that is linked to it. A pooled one is moved,
        # and a merged one is copied.
        self.pooled, self.merged = pooled, merged
        self.restored: Follow | None = None
        self.shape = Shape(kind, model, upgrades)
        DOCUMENT_TYPES[kind] = self

    def when_restored(self, follow: Follow) -> Follow:
        """Register what must follow when an undo or a link brings one, such as setting a timer."""
        self.restored = follow
        return follow

    def get(self, context: Context, key: str = "") -> M | None:
        """The document, if there is one. An unreadable one is refused."""
        stored = context.session.get(self._key(context, key))
        return self.shape.read(stored) if stored else None

    def at_table(self, context: Context) -> dict[str, M]:
        """Each one that the table has, by its key. Those that were added come oldest first."""
        return self._by_key(context.session.find(at_table(context.table_id, self.kind)))

    def of_member(self, context: Context) -> dict[str, M]:
        """Each one that the caller has, in the same way."""
        return self._by_key(context.session.find(owned(context.user, self.kind)))

    def put(self, context: Context, value: M, key: str = "", *, lasting: bool = False) -> None:
        """A `lasting` write is bookkeeping, and no change of its own to undo."""
        document = self._document(context, value, key)
        context.session.put(document, undoable=self.undoable and not lasting)

    def add(self, context: Context, value: M) -> str:
        """Store one more, and give its new key."""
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
