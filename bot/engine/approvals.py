"""Commands that wait for someone's leave, and run again once it is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.cards.card import Action
from bot.engine.actions import ACTIONS, action
from bot.engine.characters import Undecided
from bot.engine.context import Context, seeded_dice
from bot.engine.documents import DocumentType
from bot.engine.handlers import run
from bot.engine.tables import Caller
from bot.engine.versions import same
from rules.model import Model
from rules.refusal import Refusal


@action("approve")
class Approve:
    request: str
    terms: str = ""


@action("decline")
class Decline:
    request: str


@action("request.review")
class Review:
    request: str


@action("approved.go")
class GoAhead:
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
    at: int = 0  # when its card was last posted
    hidden: bool = False  # so is any roll that it leads to
    once: str = ""  # the control that asked, which carrying it out uses up
    approved_by: int | None = None  # only a hidden one is kept after that

    @property
    def asked_for(self) -> Action:
        return ACTIONS[self.action].build(self.args)


REQUEST = DocumentType("request", Request, per="member at a table", undoable=False, upgrades=[same])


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


def is_request(live_card: str) -> bool:
    """Whether the live card of that name asks about a request."""
    return live_card.startswith(f"{REQUEST.kind}:")


def is_open(context: Context, key: str) -> bool:
    """Whether a request still needs leave, and could be carried out with it.

    It finds out by trying, and then discards every change in the session.
    """
    asked = REQUEST.get(context, key)
    if asked is None or (asked.once and context.session.get(asked.once)):
        return False
    try:
        return bool(leave_needed(context, asked)) and not leave_needed(context, asked, given=True)
    except (Refusal, Undecided):
        return False


def leave_needed(context: Context, asked: Request, *, given: bool = False) -> Unapproved | None:
    dice = seeded_dice(0)
    trial = Context(context.session, asked.asker, dice, context.now, asked.table_id)
    trial.hidden, trial.approved = asked.hidden, given
    try:
        run(trial, asked.asked_for)
    except Unapproved as unapproved:
        return unapproved
    finally:
        trial.rewind()
    return None


def card_name(key: str) -> str:
    return f"{REQUEST.kind}:{key}"
