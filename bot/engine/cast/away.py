"""Members who are away from a table. The GM answers for their characters, and nothing pings them.

Undo leaves it alone. It ends with the member's next action that is logged.
"""

from typing import Any

from bot.cards.card import Card
from bot.engine.core.actions import action
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.core.tables import Caller
from rules.model import Model
from storage.documents import Want, at_table, owned
from storage.session import Session


@action("away.left")
class NoteLeft:
    """Discord says that this member has left the server."""

    user: int


class Away(Model):
    pass


AWAY = DocumentType("away", Away, per="member at a table", undoable=False)


def prefetch(caller: Caller, table_id: int) -> list[Want]:
    return [owned(caller.user, AWAY.kind), at_table(table_id, AWAY.kind)]


def members(session: Session, table_id: int) -> set[int]:
    return {each.owner for each in session.find(at_table(table_id, AWAY.kind)) if each.owner}


def has_owner_away(hero: Character[Any]) -> bool:
    return bool(hero.owner and hero.table_id and hero.owner in members(hero.session, hero.table_id))


def begin(context: Context, user: int) -> None:
    if user not in members(context.session, context.table_id):
        AWAY.add(context.at(context.table_id, context.caller.but(user=user)), Away())


def end(context: Context, user: int, table_id: int | None = None) -> None:
    """End it at one table, or else at all. What this very command began is left."""
    session = context.session
    for stored in session.find(owned(user, AWAY.kind)):
        if table_id in (None, stored.table_id) and stored.key not in session.changed:
            session.delete(stored.key, undoable=False)


def without_their_pings(context: Context, cards: list[Card]) -> list[Card]:
    if not any(card.ping for card in cards):
        return cards
    absent = members(context.session, context.table_id)
    return [c.but(ping=[user for user in c.ping if user not in absent]) for c in cards]
