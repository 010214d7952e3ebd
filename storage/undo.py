"""Taking back a change, by restoring its copies."""

from collections.abc import Collection

from storage import changes, journal, rebasing
from storage.changes import Change
from storage.documents import Document, keyed
from storage.rebasing import Rebased
from storage.session import Session


def changed_since(session: Session, change: Change) -> list[Document]:
    """Return the documents of a change that a later change, not undone, has changed again."""
    session.load(keyed(copy.key) for copy in change.copies)
    current = (session.before(copy.key) for copy in change.copies)
    return [document for document in current if document.stamp != change.entry.interaction]


def undo(session: Session, change: Change, keys: Collection[str] | None = None) -> list[Document]:
    """Restore a change's documents, or those with some keys. None may have changed since.

    What is not restored can still be undone later.
    """
    chosen = [copy for copy in change.copies if keys is None or copy.key in keys]
    if {copy.key for copy in chosen} & {later.key for later in changed_since(session, change)}:
        raise ValueError("a later change must be undone first")
    for copy in chosen:
        current = session.before(copy.key)
        old = copy.document(current)
        if old.body is None:  # its owner's erasure must still find the entries about it
            old = old._replace(owner=current.owner)
        session.replace(old, stamp=old.stamp)
    if rest := [copy for copy in change.copies if copy not in chosen]:
        values = {"number": change.number, "copies": changes.pack(rest)}
        session.statements.append((changes.REWRITE, values))
    else:
        session.statements.append((changes.FORGET, {"number": change.number}))
        mark = {"id": change.entry.interaction, "undone": True}
        session.statements.append((journal.REWRITE, mark))
    return [session.changed[copy.key] for copy in chosen]


def undo_beneath(session: Session, change: Change, rebased: Rebased) -> list[Document]:
    """Undo a whole change, keeping the later changes to its documents as `rebased` has them."""
    rebasing.store(session, rebased)
    mended = {document.key for document in rebased.documents}
    rest = change._replace(copies=[copy for copy in change.copies if copy.key not in mended])
    return [*rebased.documents, *undo(session, rest)]


def as_they_were(session: Session, later: Collection[Change]) -> dict[str, Document]:
    """Return by key each document that these changes touched, as it was before them."""
    session.load(keyed(copy.key) for change in later for copy in change.copies)
    documents: dict[str, Document] = {}
    for change in sorted(later, key=lambda each: each.number, reverse=True):
        for copy in change.copies:
            newer = documents.get(copy.key) or session.before(copy.key)
            if newer.stamp == change.entry.interaction:
                documents[copy.key] = copy.document(newer)
    return documents
