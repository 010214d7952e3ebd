"""Live cards: messages that are kept up to date, such as the roster or a fight's card.

One is named `kind:key`, after the document that it shows. It is drawn as a stranger would see it.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from pydantic import Field

from bot.cards.card import Card
from bot.engine.core import tables
from bot.engine.core.context import Context
from bot.engine.core.versions import Json, Shape, same
from bot.engine.live import redaction
from rules.model import Model
from storage.documents import Document
from storage.session import Session

Drawer = Callable[[Context, str], Card | None]  # of the key in its name
D = TypeVar("D", bound=Drawer)

ROSTER = "roster"
REPLACED = "replaced"  # the kind of a card that has only to say that a newer one is up

UNDONE = "taken back"  # and of one whose scene has been undone from its start

_MOST_REMEMBERED = 10_000
_MOST_WAITING = 40  # cards at a table; older ones are left as they are

_DRAWERS: dict[str, Drawer] = {}

# By table, the interaction that last changed it. One that is forgotten costs only a redraw.
_last_change: dict[int, int] = {}


class Ending(Model):
    """What a waiting card will show once its wait is over."""

    title: str
    lines: tuple[str, ...]
    footnote: str
    last_line: str
    accent: int | None = None  # given for a card that only loses its controls
    news: tuple[str, ...] = ()  # the last of its lines, which are kept if it is redrawn meanwhile


class LiveCard(Model):
    channel: int
    message: int
    ending: Ending | None = None  # only for a card that waits
    digest: str = ""  # of what it shows, so that an edit which changes nothing is never sent


class LiveCards(Model):
    """The messages that a table has up. A table that has none has no such document."""

    posted: dict[str, LiveCard] = Field(default_factory=dict)


def _name_scenes_by_key(body: Json, table_id: int | None) -> Json:
    """Version 1 names a scene's card by its kind alone."""
    posted = {
        name if name == ROSTER or ":" in name else f"{name}:{table_id}": card
        for name, card in body["posted"].items()
    }
    return {"posted": posted}


LIVE_CARDS = Shape("boards", LiveCards, [_name_scenes_by_key, same])

_NONE = LiveCards()


def draws(kind: str) -> Callable[[D], D]:
    """Register a kind's drawer. A card that it returns without `live` is the final edit."""

    def register(drawer: D) -> D:
        _DRAWERS[kind] = drawer
        return drawer

    return register


def draw(context: Context, name: str) -> Card | None:
    kind, _, key = name.partition(":")
    card = _DRAWERS[kind](context, key) if kind in _DRAWERS else None
    return redaction.for_everyone(card) if card else None


@draws(REPLACED)
def _replaced(_context: Context, _message: str) -> Card:
    return Card("A newer card has taken this one's place")


@draws(UNDONE)
def _undone(_context: Context, _message: str) -> Card:
    return Card("This has been undone")


def reopened(context: Context, restored: Iterable[Document]) -> list[Card]:
    """Return new cards for what an undo has reopened. Their old messages are not revived."""
    names = [d.key for d in restored if d.table_id == context.table_id and d.kind in _DRAWERS]
    posted = read(context.session, context.table_id).posted if names else {}
    cards = (draw(context, name) for name in names if name not in posted)
    return [card for card in cards if card and (card.live or card.waiting)]


def key_of(table_id: int) -> str:
    return f"{LIVE_CARDS.kind}:{table_id}"


def read(session: Session, table_id: int) -> LiveCards:
    stored = session.get(key_of(table_id))
    return LIVE_CARDS.read(stored) if stored else _NONE


def write(session: Session, table_id: int, cards: LiveCards, *, due: bool) -> None:
    body = LIVE_CARDS.write(cards)
    document = Document(key_of(table_id), LIVE_CARDS.kind, body, table_id=table_id, due=due)
    session.put(document, undoable=False)


def adopt(table_id: int, name: str, card: LiveCard, drawn_by: int, session: Session) -> bool:
    """Record a message as the live card of this name. Return whether a redraw is due."""
    posted = dict(read(session, table_id).posted)
    due = session.before(key_of(table_id)).due or _last_change.get(table_id) != drawn_by
    if (old := posted.get(name)) and old.message != card.message:
        posted[f"{REPLACED}:{old.message}"], due = old.but(ending=None), True
    posted[name] = card
    waiting = [each for each in posted if posted[each].ending]
    for oldest in waiting[:-_MOST_WAITING]:
        del posted[oldest]
    write(session, table_id, LiveCards(posted=posted), due=due)
    return due


def hand_over(session: Session, table_id: int, *, to: int) -> None:
    """Move a table's live cards, except its roster, to the table that takes it over."""
    posted = read(session, table_id).posted
    if moving := {name: card for name, card in posted.items() if name != ROSTER}:
        left = {name: card for name, card in posted.items() if name == ROSTER}
        write(session, table_id, LiveCards(posted=left), due=True)
        write(session, to, LiveCards(posted=moving | read(session, to).posted), due=True)


def in_message(context: Context, message: int) -> tuple[str, LiveCard] | None:
    """The name and record of the live card that a message is, if it is one."""
    posted = read(context.session, context.table_id).posted
    return next((each for each in posted.items() if each[1].message == message), None)


def release(context: Context, name: str) -> None:
    """Stop keeping a card up to date, as its message now says something else."""
    session, table_id = context.session, context.table_id
    posted = {
        other: card for other, card in read(session, table_id).posted.items() if other != name
    }
    write(session, table_id, LiveCards(posted=posted), due=session.before(key_of(table_id)).due)


def edit_once(context: Context, name: str, card: LiveCard) -> None:
    """Have a message redrawn in the background, by the drawer of this name."""
    session, table_id = context.session, context.table_id
    posted = read(session, table_id).posted
    others = {other: each for other, each in posted.items() if each.message != card.message}
    write(session, table_id, LiveCards(posted=others | {name: card}), due=True)


def end_with(context: Context, name: str, last_line: str) -> None:
    """Set the last line of a waiting card that was answered from somewhere else."""
    session, table_id = context.session, context.table_id
    posted = read(session, table_id).posted
    if (card := posted.get(name)) and card.ending:
        told = {name: card.but(ending=card.ending.but(last_line=last_line))}
        write(session, table_id, LiveCards(posted=posted | told), due=True)


def mark_stale(context: Context) -> list[int]:
    """Flag the live cards of every table that this command changed, and list those tables.

    The flag is committed with the change, so a card catches up even after a crash.
    """
    session = context.session
    changed = {
        d.table_id for key, new in session.changed.items() for d in (new, session.before(key))
    }
    stale = []
    if len(_last_change) > _MOST_REMEMBERED:
        _last_change.clear()
    for table_id in filter(None, changed):
        _last_change[table_id] = context.caller.interaction
        if stored := session.get(key_of(table_id)):
            session.put(stored._replace(due=True), undoable=False)
        elif tables.key_of(table_id) in session.changed and context.table_at(table_id).roster:
            write(session, table_id, LiveCards(), due=True)
        else:
            continue
        stale.append(table_id)
    return stale
