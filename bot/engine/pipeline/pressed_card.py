"""What becomes of the card whose control was used."""

from collections.abc import Iterable
from typing import Any

import orjson

from bot.cards.card import DELETED, Action, Card
from bot.cards.markup import member
from bot.engine.cast import naming, stage
from bot.engine.core.context import Context
from bot.engine.core.controls import Press, packed, unpacked
from bot.engine.core.documents import DocumentType
from bot.engine.core.handlers import run
from bot.engine.live import live_cards, redaction, waiting_cards
from bot.engine.live.approvals.state import is_approval
from bot.engine.live.live_cards import LiveCard
from rules.model import Model
from rules.refusal import Refusal
from storage.documents import Document


class Shown(Model):
    """A public message that shows a value which its own control changed. Its key is its id."""

    channel: int
    source: list[Any]  # the action that draws it


SHOWN = DocumentType("shown", Shown, kept_seconds=30 * 86_400)
_REDRAWN = "redrawn"  # the kind of live card that such a message becomes, for one edit


def after(context: Context, press: Press, answer: Card) -> Card | None:
    """Return what the pressed card should now show, or None if it needs no edit from here."""
    if not press.message:
        return None
    name, posted = live_cards.in_message(context, press.message) or ("", None)
    replaced, becomes = press.is_replaced_by(answer), answer.leaves_behind
    if not (replaced or becomes) and posted and posted.ending and _has_ended(context, name):
        becomes = waiting_cards.ended(posted.ending, f"Answered by {member(context.user)}")
    if name and (replaced or becomes):
        live_cards.release(context, name)
    if replaced:
        _note_shown(context, press, answer)
        return None
    if becomes:
        return None if becomes is DELETED else redaction.for_everyone(becomes)
    source = press.card_source(context.session) if context.session.undoable else None
    card = (
        _drawn(context.at(context.table_id), source, private=press.on_private) if source else None
    )
    if card:
        _note_shown(context, press, card)
    return card


def _note_shown(context: Context, press: Press, card: Card) -> None:
    """Remember a public card that shows this command's change, so that undo can redraw it."""
    if card.shows and context.session.undoable and not (card.private or card.live):
        shown = Shown(channel=context.caller.channel, source=packed(card.shows))
        SHOWN.put(context, shown, str(press.message))


def redraw_restored(context: Context, restored: Iterable[Document]) -> None:
    """Have the public cards that showed an undone change drawn once more, in the background."""
    for document in restored:
        kind, _, message = document.key.partition(":")
        if kind == SHOWN.kind and (was := context.session.before(document.key)).body:
            shown = SHOWN.shape.read(was)
            name = f"{_REDRAWN}:{message}:{orjson.dumps(shown.source).decode()}"
            live_cards.edit_once(
                context, name, LiveCard(channel=shown.channel, message=int(message))
            )


@live_cards.draws(_REDRAWN)
def _shown_again(context: Context, key: str) -> Card | None:
    _message, _, source = key.partition(":")
    return _drawn(context, unpacked(orjson.loads(source)), private=False)


def is_spent(context: Context, press: Press) -> bool:
    """Whether this used up its control, on a card that nothing else is going to draw again."""
    if press.control.once_key not in context.session.changed:
        return False
    return live_cards.in_message(context, press.message) is None


def _has_ended(context: Context, name: str) -> bool:
    """Return whether a card's wait is over. Never test an approval: that discards changes."""
    return not is_approval(name) and name not in waiting_cards.Awaited(context)


def _drawn(looking: Context, source: Action, *, private: bool) -> Card | None:
    """Return the card that a read-only action draws now, unless it may no longer be shown there."""
    try:
        card = run(looking, source)
    except (Refusal, naming.Undecided):
        return None
    if not isinstance(card, Card):
        return None
    if private:
        return redaction.address(looking, [card.but(private=True)])[0]
    if card.is_private:
        return None
    return stage.withhold_unknown(looking, [redaction.for_everyone(card)])[0]
