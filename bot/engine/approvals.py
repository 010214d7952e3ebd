"""Commands that wait for someone's leave, and run again once it is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.cards.card import Accent, Action, Answer, Button, Card, Option, Select
from bot.cards.markup import member, small
from bot.engine.actions import ACTIONS, action, type_of
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from bot.engine.handlers import handles, run
from bot.engine.tables import Caller
from rules.model import Model
from rules.refusal import Refusal
from rules.text import listing


@action("approve")
class Approve:
    request: str
    terms: str = ""


@action("decline")
class Decline:
    request: str


@dataclass
class Unapproved(Exception):
    """Raised by `require_approval`. The engine answers with a request."""

    what: str
    owner: int | None
    details: Sequence[str]
    terms: Mapping[str, Mapping[str, Any]]
    pinned: Mapping[str, Any]


class Request(Model):
    what: str
    action: str
    args: dict[str, Any]
    terms: dict[str, dict[str, Any]]
    asker: Caller
    table_id: int
    owner: int | None


REQUEST = DocumentType("request", Request, per="member", undoable=False)


def require_approval(
    context: Context,
    what: str,
    *,
    owner: int | None = None,
    details: Sequence[str] = (),
    terms: Mapping[str, Mapping[str, Any]] | None = None,
    pinned: Mapping[str, Any] | None = None,
) -> None:
    """Go on only with the leave of the GM, or of `owner`; otherwise ask, and run again once given.

    `what` is the request's title: "Vesna asks to feed". `terms` are other ways of approving,
    each a label and the arguments that it changes. Make every other check first.

    What was typed could match something else by then. So characters are kept by their refs, and
    `pinned` replaces any other such argument with an exact one.
    """
    if not (context.approved or context.user == owner or context.is_gm):
        raise Unapproved(what, owner, details, terms or {}, pinned or {})


def request(context: Context, asked: Action, unapproved: Unapproved) -> Card:
    """Store an action that has to wait, and give the card that asks about it."""
    stored = Request(
        what=unapproved.what,
        action=type_of(asked).id,
        args=_with_refs(context, asked) | dict(unapproved.pinned),
        terms={label: dict(args) for label, args in unapproved.terms.items()},
        asker=context.caller,
        table_id=context.table_id,
        owner=unapproved.owner,
    )
    return _request_card(context, REQUEST.add(context, stored), stored, unapproved.details)


def _with_refs(context: Context, asked: Action) -> dict[str, Any]:
    action_type = type_of(asked)
    args = action_type.arguments(asked)
    if context.actor and action_type.acting:
        args[action_type.acting] = context.actor.ref
    for name in action_type.aimed:
        args[name] = context.targets.get(args[name], args[name])
    return args


def _request_card(context: Context, key: str, asked: Request, details: Sequence[str]) -> Card:
    deciders = [asked.owner] if asked.owner else context.table.gms
    who = [member(user) for user in deciders]
    if asked.owner or not deciders:
        who.append("the GM")
    approve, other_terms = Approve(request=key), [Option(label, label) for label in asked.terms]
    return Card(
        asked.what,
        [*details, f"Waiting for {listing(who, 'or')}."],
        accent=Accent.PARTIAL,
        controls=[
            Button("Accept" if asked.owner else "Approve", approve, "good", once="r"),
            Button("Decline", Decline(request=key), once="r"),
            Select("Approve on other terms", approve, "terms", other_terms, once="r"),
        ],
        ping=deciders,
    )


def _answering(context: Context, key: str, *, asker_too: bool) -> Request:
    asked = REQUEST.get(context, key)
    if asked is None:
        raise Refusal("That request is no longer open.")
    context.settle_at(asked.table_id)
    allowed = (asked.owner, asked.asker.user if asker_too else None)
    if context.user not in allowed and not context.is_gm:
        who = f"{member(asked.owner)} or the GM" if asked.owner else "the GM"
        raise Refusal(f"Only {who} can answer that request.")
    REQUEST.drop(context, key)
    return asked


@handles(Approve)
def approve(context: Context, action: Approve) -> Answer:
    asked = _answering(context, action.request, asker_too=False)
    # It runs as the asker, whose rights are checked again, in the log entry of whoever approved.
    asker = replace(asked.asker, interaction=context.caller.interaction)
    theirs = context.at(asked.table_id, asker)
    theirs.approved = True
    card = run(theirs, ACTIONS[asked.action].build(asked.args | asked.terms.get(action.terms, {})))
    if isinstance(card, Card):
        card.lines = [*card.lines, small(f"Approved by {member(context.user)}")]
        card.replace = not card.ping  # an edit notifies nobody
    return card


@handles(Decline)
def decline(context: Context, action: Decline) -> Card:
    asked = _answering(context, action.request, asker_too=True)
    verb = "Withdrawn" if context.user == asked.asker.user else "Declined"
    return Card(asked.what, [f"{verb} by {member(context.user)}."], replace=True)
