"""Split the journal into the log, its links, undo's changes and receipts; let documents expire."""

import json
import re
import time

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_DAY = 86_400
_PAGE = 2000
_MEMBER = re.compile("\x05(\\d+)\x10")
_ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _let_documents_expire()
    _move_receipts()
    _move_changes()
    _link_entries()
    for index in ("changes_by_table", "changes_by_actor"):
        op.drop_index(index, "journal")
    with op.batch_alter_table("journal") as journal:
        journal.drop_column("subjects")
        journal.drop_column("previous")
        for mark in ("spoken", "waited"):
            journal.add_column(
                sa.Column(mark, sa.Boolean, nullable=False, server_default=sa.false())
            )
        journal.add_column(sa.Column("message", sa.BigInteger))
        journal.add_column(sa.Column("parent", sa.BigInteger))


def _let_documents_expire() -> None:
    op.add_column("documents", sa.Column("until", sa.BigInteger))
    timed = sa.text("until IS NOT NULL")
    op.create_index(
        "documents_by_time", "documents", ["until"], sqlite_where=timed, postgresql_where=timed
    )
    now = int(time.time())
    for days, which in (
        (0, "kind = 'tap' OR (body IS NULL AND stamp = 0)"),
        (366, "kind IN ('once', 'call')"),
    ):
        op.execute(f"UPDATE documents SET until = {now + days * _DAY} WHERE {which}")  # noqa: S608


def _move_receipts() -> None:
    op.create_table(
        "receipts",
        sa.Column("interaction", _ROW_ID, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("attempt", sa.BigInteger, nullable=False),
    )
    recent = sa.text("INSERT INTO receipts SELECT interaction, at, 0 FROM journal WHERE at > :at")
    op.execute(recent.bindparams(at=int(time.time()) - _DAY))
    op.execute("DELETE FROM journal WHERE actor IS NULL")


def _move_changes() -> None:
    """A copy of a whole document is still a valid copy, so they move as they are."""
    op.create_table(
        "changes",
        sa.Column("entry", _ROW_ID, primary_key=True, autoincrement=False),
        sa.Column("guild", sa.BigInteger, nullable=False),
        sa.Column("actor", sa.BigInteger),
        sa.Column("table_id", sa.BigInteger, nullable=False),
        sa.Column("copies", sa.Text, nullable=False),
    )
    op.execute(
        "INSERT INTO changes SELECT number, guild, actor, table_id, previous FROM"
        " (SELECT *, row_number() OVER (PARTITION BY guild, table_id ORDER BY number DESC) AS place"
        "  FROM journal WHERE previous IS NOT NULL AND NOT undone) AS standing WHERE place <= 500"
    )
    op.create_index("changes_at_table", "changes", ["guild", "table_id", "entry"])
    op.create_index("changes_of_actor", "changes", ["guild", "actor", "entry"])


def _link_entries() -> None:
    """Names in these entries are plain text, so erasing any subject must take the whole entry."""
    links = op.create_table(
        "links",
        sa.Column("guild", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("entry", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("whole", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    connection, last = op.get_bind(), 0
    query = sa.text(
        "SELECT number, guild, subjects, public || hidden AS text, previous FROM journal"
        " WHERE number > :last ORDER BY number LIMIT :page"
    )
    while page := connection.execute(query, {"last": last, "page": _PAGE}).all():
        rows = [
            {"guild": entry.guild, "subject": subject, "entry": entry.number, "whole": True}
            for entry in page
            for subject in _subjects(entry.subjects, entry.text, entry.previous)
        ]
        if rows:
            connection.execute(links.insert(), rows)
        last = page[-1].number


def _subjects(keys: str, text: str, previous: str | None) -> set[str]:
    owners = [copy[3] for copy in json.loads(previous or "[]") if copy[3]]
    return {*keys.split(), *(f"@{member}" for member in [*_MEMBER.findall(text), *owners])}


def downgrade() -> None:
    raise NotImplementedError("To go back, restore the backup from before the upgrade.")
