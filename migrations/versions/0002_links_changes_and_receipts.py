"""Split the journal into the log, its links, undo's changes and receipts; let documents expire."""

import contextlib
import json
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_DAY = 86_400
_PAGE = 2000
_MEMBER = re.compile("\x05(\\d+)\x10")
_NAME = re.compile(r'\{"name":("(?:[^"\\]|\\.)*")')
_SOME_GM = re.compile(r'gms\\":\[\d')  # in a body that is itself a JSON string
_ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _let_documents_expire()
    _seat_requests()
    _note_lost_gms()
    _move_receipts()
    _move_changes()
    _link_entries()
    _mark_names()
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


def _seat_requests() -> None:
    """A request is now found by its table, which only its body named."""
    seat = sa.text("UPDATE documents SET table_id = :value WHERE guild = :guild AND key = :key")
    for row, body in _documents("request"):
        op.get_bind().execute(seat, {**row._asdict(), "value": body.get("table_id")})


def _note_lost_gms() -> None:
    """Only its history says that a table with no GM has had one.

    An erasure took its entries along, but left more writes than the remaining ones account for.
    """
    history = sa.text(
        "SELECT previous, undone FROM journal"
        " WHERE guild = :guild AND table_id = :table_id AND previous LIKE '%' || :key || '%'"
    )
    note = sa.text("UPDATE documents SET body = :value WHERE guild = :guild AND key = :key")
    for row, body in _documents("table"):
        if body.get("gms"):
            continue
        entries = op.get_bind().execute(history, row._asdict()).all()
        writes = sum(2 if entry.undone else 1 for entry in entries)
        standing = "".join(entry.previous for entry in entries if not entry.undone)
        if row.revision > writes or _SOME_GM.search(standing):
            noted = json.dumps(body | {"had_gm": True})
            op.get_bind().execute(note, {**row._asdict(), "value": noted})


def _documents(kind: str) -> Iterator[tuple[sa.Row[Any], dict[str, Any]]]:
    """Those that can be read, each with its body."""
    query = sa.text("SELECT guild, key, table_id, revision, body FROM documents WHERE kind = :kind")
    for row in op.get_bind().execute(query, {"kind": kind}).all():
        with contextlib.suppress(ValueError):
            if isinstance(body := json.loads(row.body or ""), dict):
                yield row, body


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
    for page in _pages("subjects, public || hidden AS text, previous"):
        rows = [
            {"guild": entry.guild, "subject": subject, "entry": entry.number, "whole": True}
            for entry in page
            for subject in _subjects(entry.subjects, entry.text, entry.previous)
        ]
        if rows:
            op.get_bind().execute(links.insert(), rows)


def _pages(columns: str) -> Iterator[list[sa.Row[Any]]]:
    query = sa.text(
        f"SELECT number, guild, table_id, {columns} FROM journal"  # noqa: S608
        " WHERE number > :last ORDER BY number LIMIT :page"
    )
    last = 0
    while page := list(op.get_bind().execute(query, {"last": last, "page": _PAGE})):
        yield page
        last = page[-1].number


def _subjects(keys: str, text: str, previous: str | None) -> set[str]:
    owners = [copy[3] for copy in json.loads(previous or "[]") if copy[3]]
    return {*keys.split(), *(f"@{member}" for member in [*_MEMBER.findall(text), *owners])}


def _mark_names() -> None:
    """An entry may also name a character whom it did not change. That name becomes a reference."""
    connection, tables = op.get_bind(), _names_by_table()
    patterns = {table: _any_of(list(names)) for table, names in tables.items()}
    reword = sa.text("UPDATE journal SET public = :public, hidden = :hidden WHERE number = :number")
    link = sa.text(
        "INSERT INTO links VALUES (:guild, :subject, :number, false) ON CONFLICT DO NOTHING"
    )
    for page in _pages("subjects, public, hidden"):
        for entry in page:
            if (table := (entry.guild, entry.table_id)) not in tables:
                continue
            pattern, keys = patterns[table], tables[table]
            named = {keys[name] for name in pattern.findall(f"{entry.public}\n{entry.hidden}")}
            if unlinked := named - {"", *entry.subjects.split()}:
                public, hidden = (_marked(t, pattern, keys) for t in (entry.public, entry.hidden))
                where = {"guild": entry.guild, "number": entry.number}
                connection.execute(reword, where | {"public": public, "hidden": hidden})
                connection.execute(link, [where | {"subject": key} for key in unlinked])


def _names_by_table() -> dict[tuple[int, int], dict[str, str]]:
    """The key behind each name that a table has known; none, if two characters have had it."""
    tables: dict[tuple[int, int], dict[str, str]] = defaultdict(dict)

    def note(guild: int, key: str, body: str | None, table_id: int | None) -> None:
        found = _NAME.match(body or "")
        name = json.loads(found[1]) if found and ":" not in key else ""
        if table_id and any(map(str.isalpha, name)):  # a number could be a die's face
            names = tables[guild, table_id]
            names[name] = key if names.get(name, key) == key else ""

    stored = sa.text("SELECT guild, key, body, table_id FROM documents WHERE kind = 'character'")
    for row in op.get_bind().execute(stored):
        note(*row)
    for page in _pages("previous"):
        for entry in page:
            for key, _kind, body, _owner, table_id, *_ in json.loads(entry.previous or "[]"):
                note(entry.guild, key, body, table_id)
    return tables


def _any_of(names: list[str]) -> re.Pattern[str]:
    """Whole words, and the longest first, so that Wren is never found in Wren Adler."""
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(f"(?<![\\w\x0f])(?:{either})(?!\\w)")


def _marked(text: str, pattern: re.Pattern[str], keys: dict[str, str]) -> str:
    return pattern.sub(lambda m: f"\x12{keys[m[0]]}\x13{m[0]}\x14" if keys[m[0]] else m[0], text)


def downgrade() -> None:
    raise NotImplementedError("To go back, restore the backup from before the upgrade.")
