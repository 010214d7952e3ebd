"""Everything that is held about a member or a server, for a copy of it."""

from collections.abc import Collection

import sqlalchemy as sa

from storage import changes as undoable
from storage.changes import Copy
from storage.documents import Document
from storage.erasure import DOCUMENTS
from storage.journal import CURSOR, ENTRIES, Entry
from storage.schema import changes, documents, journal, links
from storage.session import Session

_HOLDING = DOCUMENTS.where(
    documents.c.kind == sa.bindparam("kind"), documents.c.body.contains(sa.bindparam("id"))
)


def of_server(session: Session, before: int | None, most: int) -> list[Entry]:
    """The latest entries, or those before an interaction, newest first."""
    return _page(session, journal.c.table_id.is_not(None), before, most)


def about_member(
    session: Session, user: int, subjects: Collection[str], before: int | None, most: int
) -> list[Entry]:
    """As `of_server`, but only those by a member or linked to these subjects."""
    own = sa.select(journal.c.number).where(
        journal.c.guild == session.guild, journal.c.actor == user
    )
    numbers = sa.union(own.correlate(None), _linked(session, subjects))
    return _page(session, journal.c.number.in_(numbers), before, most)


def earlier_versions(
    session: Session, subjects: Collection[str], keys: Collection[str]
) -> list[Copy]:
    """What undo keeps of these documents, in the latest changes linked to these subjects."""
    linked = changes.c.entry.in_(_linked(session, subjects))
    found = session.changes(undoable.first_of(linked, size=undoable.MOST_READ, newest=True))
    return [c for change in found for c in change.copies if c.key in keys and c.contents]


def holding_id(session: Session, kind: str, user: int) -> list[Document]:
    return [Document._make(row) for row in session.rows(_HOLDING, kind=kind, id=str(user))]


def _linked(session: Session, subjects: Collection[str]) -> sa.Select[int]:
    theirs = (links.c.guild == session.guild, links.c.subject.in_(subjects))
    return sa.select(links.c.entry).where(*theirs)


def _page(
    session: Session, which: sa.ColumnElement[bool], before: int | None, most: int
) -> list[Entry]:
    query = ENTRIES.where(which).order_by(journal.c.number.desc()).limit(most)
    if before:
        return session.entries(query.where(journal.c.number < CURSOR), cursor=before)
    return session.entries(query)
