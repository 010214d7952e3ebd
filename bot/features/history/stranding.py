"""An undo must not leave a character at a table that no channel leads to."""

from collections.abc import Sequence

from bot.cards.markup import channel
from bot.engine import tables
from bot.engine.character import CHARACTER
from bot.engine.context import Context
from rules.refusal import Refusal
from storage.documents import Document, at_table


def refuse(context: Context, restored: Sequence[Document]) -> None:
    """Call it once the documents are restored."""
    session = context.session
    for old in restored:
        now = session.before(old.key)
        if old.kind == CHARACTER and old.table_id and old.table_id != now.table_id:
            home = tables.home_of(session, old.table_id)
            if tables.table_for(session, home) != old.table_id:
                raise Refusal(
                    f"That would send someone back to {channel(home)}, which is part of another"
                    " table now."
                )
        # A channel's own table needs no document. One that a thread or an unlink began does.
        is_ended = now.kind == tables.TABLE.kind and old.body is None
        if is_ended and now.table_id and now.table_id != context.table_id:
            _refuse_if_occupied(context, now)


def _refuse_if_occupied(context: Context, table: Document) -> None:
    table_id = table.table_id or 0
    if context.session.find(at_table(table_id, CHARACTER)):
        [place, *_] = tables.TABLE.read(table).channels or [table_id]
        raise Refusal(
            f"That would end the table in {channel(place)}, which has characters of its own now."
            " Move or retire them first."
        )
