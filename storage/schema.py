"""The tables as they are today. A change here needs a migration.

Ids of servers, channels, members and interactions are Discord's. Times are Unix times.
"""

from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData()

_ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")  # which needs no index of its own


def _column(name: str, kind: Any, doc: str, *, nullable: bool = False) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=nullable, doc=doc)


def _key(name: str, kind: Any, doc: str) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False, doc=doc)


_SERVER = "The server; 0 for direct messages, and -1 for what belongs to none"

documents = sa.Table(
    "documents",
    metadata,
    _key("guild", sa.BigInteger, _SERVER),
    _key("key", sa.Text, "Unique in its server"),
    _column("kind", sa.Text, "What the body holds; empty once it is deleted"),
    _column("body", sa.Text, "JSON; null once it is deleted", nullable=True),
    _column("owner", sa.BigInteger, "The member whose personal data it is", nullable=True),
    _column("table_id", sa.BigInteger, "The table that it is at", nullable=True),
    _column("name", sa.Text, "A name folded for searching, or a summary", nullable=True),
    _column("due", sa.Boolean, "Its table's live cards need redrawing"),
    _column("revision", sa.BigInteger, "Rises with every write"),
    _column("stamp", sa.BigInteger, "The interaction that must be undone first to go back, or 0"),
    _column("until", sa.BigInteger, "When a timer fires, or anything else expires", nullable=True),
    sa.Index("documents_by_owner", "guild", "owner", "kind"),
    sa.Index("documents_by_table", "guild", "table_id", "kind", "key", "name"),
    sa.Index("documents_by_name", "guild", "table_id", "name"),
    sa.Index(
        "documents_due", "guild", sqlite_where=sa.text("due = 1"), postgresql_where=sa.text("due")
    ),
    sa.Index(
        "documents_by_time",
        "until",
        sqlite_where=sa.text("until IS NOT NULL"),
        postgresql_where=sa.text("until IS NOT NULL"),
    ),
)

# The log. It is kept until it is erased.
journal = sa.Table(
    "journal",
    metadata,
    sa.Column("number", _ROW_ID, primary_key=True, doc="The order in which entries were made"),
    _column("guild", sa.BigInteger, _SERVER),
    _column("interaction", sa.BigInteger, "The command or press"),
    _column("at", sa.BigInteger, "When"),
    _column("actor", sa.BigInteger, "Who did it; null for a timer, or once erased", nullable=True),
    _column("table_id", sa.BigInteger, "Whose log it is in; null once erased", nullable=True),
    _column("channel", sa.BigInteger, "Where it was typed; null once erased", nullable=True),
    _column("public", sa.Text, "What anyone who can view its channel may read"),
    _column("hidden", sa.Text, "What only the actor, the readers and the table's GMs may read"),
    _column("rolled", sa.Boolean, "Dice were rolled"),
    _column("undone", sa.Boolean, "Its change has been taken back"),
    sa.Column("spoken", sa.Boolean, nullable=False, server_default=sa.false(), doc="It is speech"),
    sa.Column(
        "waited", sa.Boolean, nullable=False, server_default=sa.false(), doc="It awaited an answer"
    ),
    _column("message", sa.BigInteger, "Its public card in Discord, if above 0", nullable=True),
    _column("parent", sa.BigInteger, "The channel of its thread, if known", nullable=True),
    sa.Column(
        "readers",
        sa.Text,
        nullable=False,
        server_default="",
        doc="Who else may read what is hidden: members, or # and a private thread",
    ),
    sa.Column(
        "touched",
        sa.Text,
        nullable=False,
        server_default="",
        doc="The kinds of document that it changed, and the key of its scene",
    ),
    sa.Index("journal_by_interaction", "interaction", unique=True),
    sa.Index("journal_by_table", "guild", "table_id", "number"),
    sa.Index("journal_by_actor", "guild", "actor", "number"),
)

# Who each entry is about, besides its actor. Searching the log and erasing follow these.
links = sa.Table(
    "links",
    metadata,
    _key("guild", sa.BigInteger, _SERVER),
    _key("subject", sa.Text, "A character's key, or @ and a member's id"),
    _key("entry", sa.BigInteger, "The entry's number"),
    _column("whole", sa.Boolean, "Erasing the subject takes the whole entry, not just its part"),
    sqlite_with_rowid=False,
)

# What can still be undone: the latest changes at each table.
changes = sa.Table(
    "changes",
    metadata,
    _key("entry", _ROW_ID, "The number of the entry that tells of it"),
    _column("guild", sa.BigInteger, _SERVER),
    _column("actor", sa.BigInteger, "Who did it; null for a timer, or once erased", nullable=True),
    _column("table_id", sa.BigInteger, "The table at which it can be undone"),
    _column("copies", sa.Text, "JSON: each document as it was before, as `changes.Copy` has it"),
    sa.Index("changes_at_table", "guild", "table_id", "entry"),
    sa.Index("changes_of_actor", "guild", "actor", "entry"),
)

# Interactions that have been handled, so that a redelivery does nothing. They last a day.
receipts = sa.Table(
    "receipts",
    metadata,
    _key("interaction", _ROW_ID, "The command or press, whether or not it was refused"),
    _column("at", sa.BigInteger, "When"),
    _column("attempt", sa.BigInteger, "Random, so that a writer can recognise its own commit"),
)

# Servers that have removed the bot, for `derring purge`.
departures = sa.Table(
    "departures",
    metadata,
    _key("guild", sa.BigInteger, "The server"),
    _column("at", sa.BigInteger, "When it left"),
)
