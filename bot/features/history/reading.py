"""Finding the entries that a caller may read."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.engine.core import audiences
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from rules.refusal import Refusal
from storage import journal
from storage.journal import Entry


class Found(NamedTuple):
    entries: list[Entry]
    more: bool  # there are others beyond these


def readable(context: Context, entry: Entry) -> Entry:
    """Return an entry of the context's table without the text that the caller may not read."""
    if entry.public and not audiences.includes(context, audiences.of_public_text(entry)):
        entry = entry._replace(public="")
    if entry.hidden and not audiences.includes(context, audiences.of_hidden_text(entry)):
        entry = entry._replace(hidden="")
    return entry


def search(
    context: Context,
    most: int,
    *,
    about: Character[Any] | None = None,
    actor: int | None = None,
    before: int | None = None,
    until: int | None = None,
) -> Found:
    """The latest entries, or those before an interaction or a Unix time, newest first."""
    if context.shut_out:
        raise Refusal("That character's log is kept at a table whose channel you cannot view.")
    query = journal.history(
        older=before is not None,
        about=bool(about),
        by=bool(actor),
        as_gm=context.is_gm,
        timed=until is not None,
    )
    subject = about.key if about else None
    return _read(
        context,
        query,
        most,
        newest_first=True,
        subject=subject,
        actor=actor,
        cursor=before,
        until=until,
    )


def following(context: Context, after: int | None, most: int) -> Found:
    """What came after an interaction, or from the start. Unlike a search, it is oldest first."""
    query = journal.following(as_gm=context.is_gm)
    return _read(context, query, most, newest_first=False, cursor=after)


def newest(context: Context) -> int | None:
    """Return the interaction of the table's last entry, whether or not the caller may read it."""
    query = journal.history(older=False, about=False, by=False, as_gm=True)
    found = _read(context, query, 1, newest_first=True).entries
    return found[0].interaction if found else None


def _read(
    context: Context, query: sa.Select[Any], most: int, *, newest_first: bool, **values: Any
) -> Found:
    """From this table's log and those that it took over, without what is hidden from the caller."""
    session, is_gm = context.session, context.is_gm
    earlier = [each for each, alone in context.table.earlier_logs.items() if is_gm or not alone]
    rows = [
        row
        for table_id in (context.table_id, *earlier)
        for row in session.rows(
            query,
            table_id=table_id,
            reader=context.user,
            here=context.caller.channel,
            most=most + 1,
            **values,
        )
    ]
    rows.sort(key=lambda row: row[-1], reverse=newest_first)
    entries = session.as_entries(row[:-1] for row in rows[:most])
    return Found([readable(context, entry) for entry in entries], len(rows) > most)
