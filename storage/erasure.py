"""Finding and erasing what is held about a member or a server, a page at a time."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from storage import changes as undoable
from storage import journal as entries
from storage.changes import Change
from storage.documents import Document, keyed
from storage.journal import Entry
from storage.schema import changes, documents, journal, links
from storage.session import Session

PAGE = 200  # rows, so that a step holds up no command
_CHANGES_PAGE = 50  # each is read to find its size
SERVER_PAGE = 2000  # rows that are deleted without being read

DOCUMENTS = (
    sa.select(*(documents.c[name] for name in Document._fields))
    .where(documents.c.guild == sa.bindparam("guild"))
    .order_by(documents.c.key)
)
# What is left of an erased entry names nobody, and keeps its number for a change that refers to it.
_BLANK = {
    "actor": None,
    "table_id": None,
    "channel": None,
    "message": None,
    "parent": None,
    "public": "",
    "hidden": "",
    "readers": "",
    "touched": "",
}


def latest_entry(session: Session) -> int:
    """The number of the newest entry. An erasure leaves alone whatever comes after it."""
    return session.rows(sa.select(sa.func.max(journal.c.number)))[0][0] or 0


def stored(session: Session, *conditions: sa.ColumnElement[bool]) -> list[Document]:
    return _documents(session, DOCUMENTS.where(documents.c.body.is_not(None), *conditions))


def of_kind(session: Session, kind: str) -> list[Document]:
    return stored(session, documents.c.kind == kind)


def held_by(session: Session, user: int) -> list[Document]:
    """A member's documents of every kind, with the rows that deleted ones have left."""
    return _documents(session, DOCUMENTS.where(documents.c.owner == user))


def documents_after(session: Session, key: str) -> list[Document]:
    return _documents(session, DOCUMENTS.where(documents.c.key > key).limit(PAGE))


def changes_between(session: Session, after: int, last: int, size: int) -> list[Change]:
    span = (changes.c.entry > after, changes.c.entry <= last)
    return session.changes(undoable.first_of(*span, size=size, most=_CHANGES_PAGE))


def remove(session: Session, keys: Collection[str]) -> None:
    """Delete documents, leaving no row: a key can hold a member's id."""
    session.load(map(keyed, keys))
    for key in keys:
        session.replace(Document(key), stamp=0)
    if keys:
        here = documents.c.guild == session.guild
        one = documents.delete().where(here, documents.c.key == sa.bindparam("id"))
        session.statements.append((one, [{"id": key} for key in keys]))


def entries_by(session: Session, user: int, last: int) -> list[Entry]:
    """A page of a member's own entries. Once they are blanked, this gives the next."""
    theirs = (journal.c.actor == user, journal.c.number <= last)
    return session.entries(entries.ENTRIES.where(*theirs).limit(PAGE))


def take_links(session: Session, subjects: Collection[str], last: int) -> list[tuple[Entry, bool]]:
    """Delete a page of links. Return each one's entry, and whether to erase all of that."""
    here = links.c.guild == session.guild
    query = (
        sa.select(links.c.subject, links.c.entry, links.c.whole, *entries.ENTRY_COLUMNS)
        .join_from(links, journal, links.c.entry == journal.c.number)
        .where(here, links.c.subject.in_(subjects), links.c.entry <= last)
    )
    rows = session.rows(query.limit(PAGE))
    if rows:
        one = (links.c.subject == sa.bindparam("about"), links.c.entry == sa.bindparam("number"))
        taken = [{"about": row[0], "number": row[1]} for row in rows]
        session.statements.append((links.delete().where(here, *one), taken))
    return [(Entry._make(row[3:]), row[2]) for row in rows]


def blank(session: Session, erased: Collection[Entry]) -> None:
    if erased:
        rows = [_BLANK | {"id": entry.interaction} for entry in erased]
        session.statements.append((entries.REWRITE, rows))


def reword(session: Session, reworded: Collection[Entry]) -> None:
    if reworded:
        rows = [
            {"id": e.interaction, "public": e.public, "hidden": e.hidden, "readers": e.readers}
            for e in reworded
        ]
        session.statements.append((entries.REWRITE, rows))


def link(session: Session, entry: Entry, subject: str) -> None:
    """Note that a reworded entry now names a subject, unless that is known already."""
    same = (links.c.guild == journal.c.guild, links.c.entry == journal.c.number)
    row = sa.select(journal.c.guild, sa.literal(subject), journal.c.number, sa.false()).where(
        journal.c.interaction == entry.interaction,
        ~sa.exists().where(*same, links.c.subject == subject),
    )
    session.statements.append((links.insert().from_select(list(links.c), row), {}))


def rewrite(session: Session, change: Change, actor: int | None) -> None:
    """Store a change's remaining copies, or delete the change if none remain."""
    values: dict[str, Any] = {"number": change.number}
    if change.copies:
        values |= {"copies": undoable.pack(change.copies), "actor": actor}
    session.statements.append((undoable.REWRITE if change.copies else undoable.FORGET, values))


def erase_documents(session: Session, *, but_kind: str, but_key: str) -> None:
    """Erase all of a server's documents but those of one kind, and the one with a key."""
    for document in session.cached():  # later commands in this batch must not find them
        if document.kind != but_kind:
            session.replace(Document(document.key), stamp=0)
    doomed = (documents.c.guild == session.guild, documents.c.kind != but_kind)
    session.statements.append((documents.delete().where(*doomed, documents.c.key != but_key), {}))


def erase_history(session: Session, last: int) -> bool:
    """Erase a page of a server's history, and say whether there was any.

    Entries go last: SQLite gives out a deleted number again, which an old link must not outlive.
    """
    for table, number in ((changes, "entry"), (links, "entry"), (journal, "number")):
        key = list(table.primary_key)
        page = sa.select(*key).where(table.c.guild == session.guild, table.c[number] <= last)
        if session.rows(page.limit(1)):
            among = sa.tuple_(*key).in_(page.limit(SERVER_PAGE).correlate(None))
            session.statements.append((table.delete().where(among), {}))
            return True
    return False


def _documents(session: Session, query: sa.Select[Any]) -> list[Document]:
    return [Document._make(row) for row in session.rows(query)]
