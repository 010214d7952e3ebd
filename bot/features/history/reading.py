"""Finding the entries that a caller may read."""

from typing import Any, NamedTuple

from bot.engine.character import Character
from bot.engine.context import Context
from rules.refusal import Refusal
from storage import journal
from storage.journal import Entry


class Found(NamedTuple):
    entries: list[Entry]
    more: bool  # there are others beyond these


def readable(context: Context, entry: Entry) -> Entry:
    """An entry of this table, without what is hidden from the caller."""
    if entry.actor == context.user or context.is_gm:
        return entry
    if context.caller.can_view(entry.audience) is False:
        return entry._replace(public="", hidden="")
    return entry._replace(hidden="") if entry.hidden else entry


def search(
    context: Context,
    most: int,
    *,
    about: Character[Any] | None = None,
    actor: int | None = None,
    before: int | None = None,
) -> Found:
    """The latest entries, or those before an interaction, newest first."""
    if context.shut_out:
        raise Refusal("That character's log is kept at a table whose channel you cannot view.")
    query = journal.history(
        older=before is not None, about=bool(about), by=bool(actor), as_gm=context.is_gm
    )
    entries = context.session.entries(
        query,
        table_id=context.table_id,
        reader=context.user,
        subject=about.key if about else None,
        actor=actor,
        cursor=before,
        most=most + 1,
    )
    return Found([readable(context, entry) for entry in entries[:most]], len(entries) > most)


def following(context: Context, after: int | None, most: int) -> Found:
    """What came after an interaction, or from the start. Unlike a search, it is oldest first."""
    entries = context.session.entries(
        journal.following(as_gm=context.is_gm),
        table_id=context.table_id,
        reader=context.user,
        cursor=after,
        most=most + 1,
    )
    return Found([readable(context, entry) for entry in entries[:most]], len(entries) > most)
