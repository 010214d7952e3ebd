"""One command's view of one server's data."""

from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from storage import changes
from storage.batch import Batch
from storage.changes import Change, Copy
from storage.documents import Document, Want, keyed
from storage.journal import Entry

Row = dict[str, Any]

_AT_ONCE = 1  # a time that has passed, for what the next pruning should take


class Session:
    """Reads from a batch, and holds its changes back until the command has succeeded.

    Anything that was not loaded beforehand costs a query of its own, but is still found.
    """

    __slots__ = (
        "_batch",
        "_beneath",
        "_loaded",
        "_overwritten",
        "_stored",
        "changed",
        "entry",
        "guild",
        "links",
        "stamp",
        "statements",
        "undoable",
    )

    def __init__(self, batch: Batch, guild: int, stamp: int) -> None:
        self.guild, self.stamp = guild, stamp
        self._batch, self._stored, self._loaded = batch, batch.documents[guild], batch.loaded[guild]
        self.changed: dict[str, Document] = {}
        self.undoable: set[str] = set()
        self.entry: Entry | None = None  # without one, nothing is logged or can be undone
        self.links: dict[str, bool] = {}  # the entry's subjects, and whether it is wholly theirs
        self.statements: list[tuple[sa.Executable, Row | list[Row]]] = []  # run on success
        self._overwritten: dict[str, Document] = {}  # as they were before a lasting write
        self._beneath: dict[str, Document] = {}  # written, then written again undoably

    def load(self, wants: Iterable[Want]) -> None:
        """Fetch several things in one query, ahead of `get` and `find`."""
        self._batch.load([(self.guild, wants)])

    def before(self, key: str) -> Document:
        """The document as this command found it. One that did not exist has no body."""
        if key not in self._stored and ("key", 0, key) not in self._loaded:
            self.load([keyed(key)])
        return self._stored.get(key) or Document(key)

    def get(self, key: str) -> Document | None:
        document = self.changed.get(key) or self._stored.get(key)
        if document is None and ("key", 0, key) not in self._loaded:
            document = self.before(key)
        return document if document and document.body is not None else None

    def find(self, want: Want) -> list[Document]:
        """The documents of an owner, at a table or with a name, in the order of their keys."""
        if want not in self._loaded:
            self.load([want])
        every = (self._stored | self.changed if self.changed else self._stored).values()
        by, number, text = want
        if by == "owner":
            return sorted([d for d in every if d.owner == number and d.kind == text])
        if by == "table":
            return sorted([d for d in every if d.table_id == number and d.kind == text])
        return sorted([d for d in every if d.table_id == number and d.name == text])

    def put(self, document: Document, *, undoable: bool = True, new: bool = False) -> None:
        """Store a document. `new` promises that its key was never used, which saves a query."""
        key = document.key
        if new:
            self._loaded.add(keyed(key))
        if undoable and key not in self.undoable:
            self.undoable.add(key)
            if key in self.changed:
                self._beneath[key] = self.changed[key]
        if key in self.undoable:
            self.replace(document, stamp=self.stamp)
            return
        current = self.changed.get(key) or self.before(key)
        if current.stamp and current.body != document.body:
            self._overwritten.setdefault(key, current)
        self.replace(document, stamp=current.stamp)

    def delete(self, key: str, *, undoable: bool = True) -> None:
        """One that has a history keeps its owner, whose erasure must follow its key's links."""
        old = self.before(key)
        owner = old.owner if undoable or old.stamp else None
        self.put(Document(key, owner=owner), undoable=undoable)

    def replace(self, document: Document, *, stamp: int) -> None:
        """Store a document with this stamp, and keep no copy for undo. For undo and erasure."""
        until = document.until
        if document.body is None and not stamp and not document.owner:
            until = _AT_ONCE
        revision = self.before(document.key).revision + 1
        self.changed[document.key] = Document(*document[:7], revision, stamp, until)

    def make_lasting(self) -> None:
        """Let nothing that this command has changed so far be undone."""
        keys, self.undoable = self.undoable, set()
        for key in keys:
            document = self.changed.pop(key)
            if key in self._beneath:
                self.changed[key] = self._beneath.pop(key)
            self.put(document, undoable=False)

    def discard(self) -> None:
        self.changed.clear()
        self.undoable.clear()
        self.links.clear()
        self.statements.clear()
        self._overwritten.clear()
        self._beneath.clear()
        self.entry = None

    def entries(self, query: sa.Select[Any], **values: Any) -> list[Entry]:
        """This server's journal entries, by one of the queries in `storage.journal`."""
        return self.as_entries(self.rows(query, **values))

    def as_entries(self, rows: Iterable[Sequence[Any]]) -> list[Entry]:
        found, messages = map(Entry._make, rows), self._batch.messages
        return [
            entry._replace(message=messages[entry.interaction])
            if entry.interaction in messages
            else entry
            for entry in found
        ]

    def changes(self, query: sa.Select[Any], **values: Any) -> list[Change]:
        """What can be undone in this server, by one of the queries in `storage.changes`."""
        return [Change.read(row) for row in self.rows(query, **values)]

    def rows(self, query: sa.Select[Any], **values: Any) -> Sequence[Sequence[Any]]:
        """What a query finds, earlier commands' work included. It may bind `guild`."""
        return self._batch.execute(query, {"guild": self.guild, **values})

    def cached(self) -> list[Document]:
        """The documents in memory, which a statement in `statements` does not reach."""
        return list(self._stored.values())

    def finish(self) -> None:
        """Hand this command's work to the batch."""
        for document in self._overwritten.values():
            self._keep_whole_copy(document)
        if self.entry:
            copies = [Copy.of(self.before(key), self.changed[key]) for key in self.undoable]
            self._batch.record(self.entry, self.links, copies)
        if self.changed:
            self._batch.keep(self.guild, self.changed.values())
        for statement, values in self.statements:
            self._batch.execute(statement, values)

    def _keep_whole_copy(self, document: Document) -> None:
        """Turn undo's delta into a whole copy, before a write replaces the body it applies to."""
        for change in self.changes(changes.BY_INTERACTION, interaction=document.stamp):
            copies = [
                copy._replace(contents=copy.document(document).body)
                if copy.key == document.key
                else copy
                for copy in change.copies
            ]
            if copies != change.copies:
                values = {"number": change.number, "copies": changes.pack(copies)}
                self._batch.execute(changes.REWRITE, values)
