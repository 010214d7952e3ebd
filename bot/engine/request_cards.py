"""The card that asks about a request, and what it is left saying."""

from collections.abc import Sequence

from bot.cards.card import Accent, Button, Card, Option, Select, Waiting
from bot.cards.markup import member
from bot.engine.approvals import Approve, Decline, Request, card_name
from bot.engine.context import Context
from rules.text import listing


def deciders(context: Context, asked: Request) -> Sequence[int]:
    return [asked.owner] if asked.owner else context.table.gms


def waiting_line(context: Context, asked: Request) -> str:
    who = [member(user) for user in deciders(context, asked)]
    if asked.owner or not who:
        who.append("the GM")
    return f"Waiting for {listing(who, 'or')}."


def request_card(context: Context, key: str, asked: Request, details: Sequence[str]) -> Card:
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


def approved_card(asked: Request) -> Card:
    return Card(asked.what, [f"{approval_line(asked)}."])


def approval_line(asked: Request) -> str:
    verb = "Accepted" if asked.owner else "Approved"  # as its button said
    return f"{verb} by {member(asked.approved_by or 0)}"
