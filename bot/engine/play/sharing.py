"""Share: the button with which a private look is shown to the channel."""

from dataclasses import replace
from typing import Any

from bot.cards.card import DELETED, Action, Button, Card, Control
from bot.cards.markup import member
from bot.cards.words import dotted
from bot.engine.core import audiences
from bot.engine.core.actions import action
from bot.engine.core.context import Context
from bot.engine.core.controls import OUTDATED, packed, unpacked
from bot.engine.core.handlers import handler_of, handles, run
from bot.engine.core.versions import UNREADABLE
from bot.engine.live import redaction
from rules.refusal import Refusal


@action("share")
class Share:
    look: list[Any]  # a read-only action, packed


def share_button(look: Action) -> Button:
    """Return a button that posts the card of a read-only action, in place of the private one.

    The card is drawn afresh as a stranger would see it, so `look` must name a character by its ref.
    """
    return Button("Share", Share(look=packed(look)))


@handles(Share, read_only=True)
def share(context: Context, action: Share) -> Card:
    try:
        look = unpacked(action.look)
    except UNREADABLE:
        raise Refusal(OUTDATED) from None
    _shareable(context, look)  # the caller's own rights, which also settles the table
    stranger = replace(context.caller, user=0, manages_channel=False)
    card = redaction.for_everyone(_shareable(context.at(context.table_id, stranger), look))
    return Card(
        card.title,
        card.lines,
        footnote=dotted([card.footnote, f"Shared by {member(context.user)}"]),
        accent=card.accent,
        controls=[each for each in card.every_control() if _only_looks(each)],
        files=card.files,
        portrait=card.portrait,
        leaves_behind=DELETED,
    )


def _shareable(context: Context, look: Action) -> Card:
    """Return the look's card, or refuse if all of it is secret."""
    card = run(context, look) if handler_of(type(look)).read_only else None
    if not isinstance(card, Card):
        raise Refusal(OUTDATED)
    is_for_few = card.audience is not None and not audiences.is_public(card.audience)
    if is_for_few or (card.about and card.about.secret):
        raise Refusal("That is secret, so it cannot be shared.")
    return card


def _only_looks(control: Control) -> bool:
    return not isinstance(control.action, Share) and handler_of(type(control.action)).read_only
