"""What becomes of the card whose control was used."""

from bot.cards.card import Card
from bot.cards.markup import member
from bot.engine import audience, live_cards, naming, stage, waiting_cards
from bot.engine.approvals.state import is_request
from bot.engine.context import Context
from bot.engine.controls import Press
from bot.engine.handlers import run
from rules.refusal import Refusal


def after(context: Context, press: Press, answer: Card) -> Card | None:
    """What it should say once the answer is given, or nothing if it is still true."""
    if not press.message:
        return None
    name, posted = live_cards.in_message(context, press.message) or ("", None)
    replaced, becomes = press.is_replaced_by(answer), answer.leaves_behind
    if not (replaced or becomes) and posted and posted.ending and _has_ended(context, name):
        becomes = waiting_cards.ended(posted.ending, f"Answered by {member(context.user)}")
    if name and (replaced or becomes):
        live_cards.release(context, name)
    if replaced:
        return None
    if becomes:
        return audience.for_everyone(becomes)
    return _drawn_again(context, press) if context.session.undoable else None


def is_spent(context: Context, press: Press) -> bool:
    """Whether this used up its control, on a card that nothing else is going to draw again."""
    if press.control.once_key not in context.session.changed:
        return False
    return live_cards.in_message(context, press.message) is None


def _has_ended(context: Context, name: str) -> bool:
    """A request's own answers say how it ended, and trying one out would discard this command."""
    return not is_request(name) and name not in waiting_cards.Awaited(context)


def _drawn_again(context: Context, press: Press) -> Card | None:
    if (source := press.card_source(context.session)) is None:
        return None
    looking = context.at(context.table_id)
    try:
        card = run(looking, source)
    except (Refusal, naming.Undecided):
        return None
    if not isinstance(card, Card):
        return None
    if press.on_private:
        card.private = True
        return audience.address(looking, card)
    if card.is_private:
        return None
    card = audience.for_everyone(card)
    stage.withhold_unknown(looking, card)
    return card
