"""The statements that a batch runs, compiled once for a database's dialect."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from storage.changes import PRUNE
from storage.documents import Document
from storage.journal import NO_MESSAGE, Entry
from storage.schema import changes, documents, journal, links, receipts

# SQLite rewrites the index of every column that is set, even to what it was.
_UNSEARCHED = ("body", "due", "revision", "stamp", "until")


class Statements:
    """Each takes a row of its table, but for three.

    `load` takes four JSON lists, `place` a message and its interaction, and `prune` a server, a
    table and how many changes to keep. A link or a change gives its entry's interaction, since the
    number is not yet known. `revise` is `save` for a document whose `address` is unchanged.
    """

    def __init__(self, dialect: sa.Dialect) -> None:
        self._sqlite = dialect.name == "sqlite"
        c = documents.c
        load = sa.union_all(
            self._wanted("key", None, c.key),
            self._wanted("owner", c.owner, c.kind),
            self._wanted("table", c.table_id, c.kind),
            self._wanted("name", c.table_id, c.name),
        )
        message = sa.func.coalesce(sa.bindparam("message", type_=sa.BigInteger), NO_MESSAGE)
        record = journal.insert().inline().values(message=message)
        self.load = str(load.compile(dialect=dialect))
        self.save = self._upsert(dialect, Document._fields[1:])
        self.revise = self._upsert(dialect, _UNSEARCHED)
        self.record = str(record.compile(dialect=dialect, column_keys=list(Entry._fields)))
        place = journal.update().where(journal.c.interaction == sa.bindparam("id"))
        self.place = str(place.compile(dialect=dialect, column_keys=["message"]))
        self.prune = str(PRUNE.compile(dialect=dialect))
        self.receipt = str(receipts.insert().compile(dialect=dialect))
        self.link = str(_about_an_entry(links).compile(dialect=dialect))
        self.change = str(_about_an_entry(changes).compile(dialect=dialect))

    def _upsert(self, dialect: sa.Dialect, columns: Sequence[str]) -> str:
        insert = (sqlite if self._sqlite else postgresql).insert(documents)
        contents = {name: insert.excluded[name] for name in columns}
        upsert = insert.on_conflict_do_update(index_elements=documents.primary_key, set_=contents)
        return str(upsert.compile(dialect=dialect))

    def _wanted(
        self, by: str, number: sa.ColumnElement[Any] | None, text: sa.ColumnElement[Any]
    ) -> sa.Select[Any]:
        """The documents that match a JSON list of [guild, number, text], each by an index."""
        if self._sqlite:
            rows, field = sa.func.json_each(sa.bindparam(by)), "json_extract(value, '$[{}]')"
        else:
            wants = sa.cast(sa.bindparam(by, type_=sa.Text), postgresql.JSON)
            rows, field = sa.func.json_array_elements(wants), "(value ->> {})"
        part: list[Any] = [sa.literal_column(field.format(index)) for index in range(3)]
        match = (documents.c.guild == sa.cast(part[0], sa.BigInteger)) & (text == part[2])
        if number is not None:
            match &= number == sa.cast(part[1], sa.BigInteger)
        return sa.select(documents).select_from(rows.table_valued("value").join(documents, match))


def _about_an_entry(table: sa.Table) -> sa.Insert:
    number = sa.select(journal.c.number).where(journal.c.interaction == sa.bindparam("id"))
    values: dict[str, Any] = {column.name: sa.bindparam(column.name) for column in table.c}
    return table.insert().inline().values(values | {"entry": number.scalar_subquery()})
