"""What undo keeps of a command: each document that it changed, as it was before."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa

from storage import delta
from storage.documents import Document
from storage.journal import CURSOR, ENTRY_COLUMNS, Entry
from storage.schema import changes, journal

REACH = 500  # how many of a table's latest changes can always be undone

MOST_READ = 5_000_000  # characters of copies, for a recap or an export
_PRUNED_AT_ONCE = 200
_KEPT_WHOLE = 1500  # characters; undo is pruned, so a small document is not worth a delta


class Copy(NamedTuple):
    """An earlier state of a document. Its fields are those of a `Document`, but for `contents`."""

    key: str
    kind: str
    contents: str | delta.Delta | None  # the body, or a delta from the body that replaced it
    owner: int | None
    table_id: int | None
    name: str | None
    due: bool
    revision: int
    stamp: int
    until: int | None = None

    @classmethod
    def of(cls, old: Document, new: Document) -> "Copy":
        return cls(old.key, old.kind, _contents(old.body, new.body), *old[3:])

    def document(self, new: Document) -> Document:
        """The earlier document, given the one that replaced it."""
        body = self.contents
        if isinstance(body, list | dict):
            body = orjson.dumps(delta.apply(orjson.loads(new.body or ""), body)).decode()
        old = Document(self.key, self.kind, body, *self[3:])
        return old._replace(due=bool(old.due))  # SQLite gives a number, which PostgreSQL refuses


def _contents(old: str | None, new: str | None) -> str | delta.Delta | None:
    if old is None or new is None or len(old) <= _KEPT_WHOLE:
        return old
    try:
        start, goal = orjson.loads(new), orjson.loads(old)
    except orjson.JSONDecodeError:  # a damaged document is kept just as it was
        return old
    if _version(start) != _version(goal):  # a delta between two shapes could not be upgraded
        return old
    back = delta.between(start, goal)
    # Python's equality overlooks some differences, such as the order of keys.
    return back if orjson.dumps(delta.apply(start, back)) == orjson.dumps(goal) else old


def _version(body: Any) -> Any:
    return body.get("version") if isinstance(body, dict) else None


class Change(NamedTuple):
    number: int  # its entry's
    table_id: int
    copies: list[Copy]
    entry: Entry

    @classmethod
    def read(cls, row: Iterable[Any]) -> "Change":
        number, table_id, copies, *entry = row
        return cls(number, table_id, unpack(copies), Entry._make(entry))


def pack(copies: list[Copy]) -> str:
    return orjson.dumps(copies, default=tuple).decode()


def unpack(copies: str) -> list[Copy]:
    return [Copy(*fields) for fields in orjson.loads(copies)]


# Each of these queries gives rows for `Change.read`.
_IN_SERVER = changes.c.guild == sa.bindparam("guild")
_AT_TABLE = changes.c.table_id == sa.bindparam("table_id")
ALL = (
    sa.select(changes.c.entry, changes.c.table_id, changes.c.copies, *ENTRY_COLUMNS)
    .join_from(changes, journal, changes.c.entry == journal.c.number)
    .where(_IN_SERVER)
)
BY_INTERACTION = ALL.where(journal.c.interaction == sa.bindparam("interaction"))
_LATEST = ALL.order_by(changes.c.entry.desc()).limit(sa.bindparam("most", type_=sa.Integer))
LATEST_AT_TABLE = _LATEST.where(_AT_TABLE)
# A member can act from one channel for a character who is seated at another table.
LATEST_BY_ACTOR = _LATEST.where(
    changes.c.actor == sa.bindparam("actor"),
    (changes.c.table_id + 0 == sa.bindparam("table_id", type_=sa.BigInteger))
    | (journal.c.channel == sa.bindparam("channel")),
)


def first_of(
    *conditions: sa.ColumnElement[bool], size: int, most: int | None = None, newest: bool = False
) -> sa.Select[Any]:
    """Return a query for the oldest matching changes (or newest), until their JSON passes `size`.

    A change can hold a whole portrait, so a count alone would not bound the memory that they take.
    """
    entry = changes.c.entry
    sized = sa.select(entry, sa.func.length(changes.c.copies).label("size"))
    sized = sized.where(_IN_SERVER, *conditions).order_by(entry.desc() if newest else entry)
    rows = sized.limit(most).subquery()
    running = sa.func.sum(rows.c.size).over(
        order_by=rows.c.entry.desc() if newest else rows.c.entry
    )
    totals = sa.select(rows.c.entry, (running - rows.c.size).label("before")).subquery()
    return ALL.where(entry.in_(sa.select(totals.c.entry).where(totals.c.before < size))).order_by(
        entry
    )


AFTER_ENTRY = first_of(
    _AT_TABLE, changes.c.entry > sa.func.coalesce(CURSOR, 0), size=MOST_READ, newest=True
)

_NUMBERED = changes.c.entry == sa.bindparam("number")
REWRITE = changes.update().where(_NUMBERED)  # its values are bound by their columns' names
FORGET = changes.delete().where(_NUMBERED)
PRUNE = changes.delete().where(
    changes.c.entry.in_(
        sa.select(changes.c.entry)
        .where(_IN_SERVER, _AT_TABLE)
        .order_by(changes.c.entry.desc())
        .offset(sa.bindparam("reach", type_=sa.Integer))
        .limit(sa.literal_column(str(_PRUNED_AT_ONCE)))
        .correlate(None)
    )
)
