"""Bringing a table's live cards up to date: what each should show, and what was done about it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.live import live_cards, waiting_cards
from bot.engine.live.approvals.state import is_approval
from bot.engine.live.live_cards import ROSTER, LiveCard, LiveCards
from storage.session import Session


@dataclass(frozen=True)
class Plan:
    table_id: int
    revision: int
    posted: Mapping[str, LiveCard]
    cards: Mapping[str, Card | None]  # by name; a card that waits unchanged is left out
    roster_channel: int | None


def plan(context: Context, *, always: bool) -> Plan | None:
    """Return what each live card should show, or None if nothing changed since the last draw."""
    stored = context.session.before(live_cards.key_of(context.table_id))
    if not (stored.due or always):
        return None
    posted = live_cards.read(context.session, context.table_id).posted
    awaited = waiting_cards.Awaited(context)
    cards: dict[str, Card | None] = {}
    for name in dict.fromkeys([*posted, ROSTER]):
        ending = posted[name].ending if name in posted else None
        if ending is None:
            cards[name] = live_cards.draw(context, name)
        elif name not in awaited:
            cards[name] = waiting_cards.ended(ending, "No longer waiting: play has moved on")
        elif redrawn := awaited.redrawn(name, ending):
            cards[name] = redrawn
    return Plan(context.table_id, stored.revision, posted, cards, context.table.roster)


def record(
    carried_out: Plan, done: Mapping[str, LiveCard | None], session: Session, *, behind: bool
) -> Mapping[str, LiveCard]:
    """Store and return what is now posted. A card posted since the plan was made is kept."""
    table_id, key = carried_out.table_id, live_cards.key_of(carried_out.table_id)
    posted = dict(live_cards.read(session, table_id).posted)
    for name, new in done.items():
        if posted.get(name) != carried_out.posted.get(name):
            continue
        if new:
            posted[name] = new
            continue
        posted.pop(name, None)
        if is_approval(name):  # it was overtaken
            session.delete(name, undoable=False)
    due = behind or session.before(key).revision != carried_out.revision
    if posted or due:
        live_cards.write(session, table_id, LiveCards(posted=posted), due=due)
    else:  # so that changes at this table stop asking for a redraw
        session.delete(key, undoable=False)
    return posted
