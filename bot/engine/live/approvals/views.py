"""An approval's card, while it waits and once it is answered."""

from collections.abc import Sequence

from bot.cards.card import Accent, Button, Card, Option, Select, Waiting
from bot.cards.markup import member
from bot.engine.core.context import Context
from bot.engine.live.approvals.actions import Approve, Decline, GoAhead
from bot.engine.live.approvals.state import Approval, card_name, deciders
from rules.text import listing


def waiting_line(context: Context, asked: Approval) -> str:
    awaited = deciders(context, asked)
    who = [member(user) for user in awaited]
    if asked.owner in awaited or not who:
        who.append("the GM")
    return f"Waiting for {listing(who, 'or')}."


def request_card(context: Context, key: str, asked: Approval, details: Sequence[str]) -> Card:
    approve, other_terms = Approve(request=key), [Option(label, label) for label in asked.terms]
    return Card(
        asked.what,
        details,
        accent=Accent.PARTIAL,
        controls=[
            Button("Accept" if asked.owner else "Approve", approve, "good", once="r"),
            Button("Decline", Decline(request=key), once="r"),
            Select("Approve on other terms", approve, "terms", other_terms, once="r"),
        ],
        waiting=Waiting(waiting_line(context, asked)),
        live=card_name(key),
        ping=deciders(context, asked),
    )


def overtaken_card(key: str, asked: Approval, reason: str) -> Card:
    lines = [f"It can no longer be approved. {reason}"]
    return Card(asked.what, lines, controls=[Button("Decline", Decline(request=key))], private=True)


def go_ahead_card(key: str, asked: Approval) -> Card:
    """Return the card with which the asker makes an approved hidden roll."""
    return Card(
        asked.what,
        [approval_line(asked)],
        accent=Accent.PARTIAL,
        controls=[Button("Go ahead", GoAhead(request=key), "good")],
        waiting=Waiting(f"Waiting for {member(asked.asker.user)}, who alone will see the roll."),
        live=card_name(key),
        ping=[asked.asker.user],
        leaves_behind=approved_card(asked),
    )


def approved_card(asked: Approval) -> Card:
    return Card(asked.what, [f"{approval_line(asked)}."])


def approval_line(asked: Approval) -> str:
    verb = "Accepted" if asked.owner else "Approved"  # as its button said
    return f"{verb} by {member(asked.approved_by or 0)}"
