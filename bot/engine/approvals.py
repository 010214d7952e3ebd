"""Commands that wait for someone's leave, and run again once it is given."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import orjson

from bot.cards.card import Accent, Action, Answer, Button, Card, Option, Select, Waiting
from bot.cards.markup import member, small
from bot.engine import live_cards, permissions, repeats, waits
from bot.engine.actions import ACTIONS, action, type_of
from bot.engine.characters import Undecided
from bot.engine.context import Context, seeded_dice
from bot.engine.documents import DocumentType
from bot.engine.handlers import handles, run
from bot.engine.tables import Caller
from bot.engine.versions import same
from bot.engine.waits import Wait
from rules.model import Model
from rules.refusal import Refusal
from rules.text import listing

MOST_OPEN = 10  # of one member's; asking once more withdraws the oldest
ASK_AGAIN_AFTER_SECONDS = 600

_POSTED_WITHIN_SECONDS = 5  # by then a request's card is known to be up, or not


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


def request(context: Context, asked: Action, unapproved: Unapproved, once: str = "") -> Card:
    """Store an action that has to wait, and give the card that asks about it."""
    arguments = _with_refs(context, asked) | dict(unapproved.pinned)
    new = Request(
        what=unapproved.what,
        action=type_of(asked).id,
        args=orjson.loads(orjson.dumps(arguments)),  # as it will be read back, for comparing
        terms={label: dict(args) for label, args in unapproved.terms.items()},
        asker=context.caller,
        table_id=context.table_id,
        owner=unapproved.owner,
        at=context.now,
        hidden=context.hidden,
        once=once,
    )
    earlier = REQUEST.of_member(context)
    for key, old in earlier.items():
        if (old.action, old.args, old.table_id) == (new.action, new.args, new.table_id):
            _refuse_too_soon(context, key, old)
            REQUEST.put(context, new, key)
            return _request_card(context, key, new, unapproved.details)
    for oldest in list(earlier)[: 1 - MOST_OPEN]:
        REQUEST.drop(context, oldest)
    return _request_card(context, REQUEST.add(context, new), new, unapproved.details)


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
        return bool(_leave_needed(context, asked)) and not _leave_needed(context, asked, given=True)
    except (Refusal, Undecided):
        return False


def _leave_needed(context: Context, asked: Request, *, given: bool = False) -> Unapproved | None:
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


def _refuse_too_soon(context: Context, key: str, old: Request) -> None:
    """Asking again moves a request's card to the end of the channel, but not straight away."""
    is_up = _card_name(key) in live_cards.read(context.session, context.table_id).posted
    if context.now - old.at < (ASK_AGAIN_AFTER_SECONDS if is_up else _POSTED_WITHIN_SECONDS):
        if old.approved_by:
            raise Refusal("That is already approved. Tap Go ahead on its card.")
        raise Refusal(f"You have already asked that. {_waiting_line(context, old)}")


def _with_refs(context: Context, asked: Action) -> dict[str, Any]:
    action_type = type_of(asked)
    args = action_type.arguments(asked)
    if context.actor and action_type.acting:
        args[action_type.acting] = context.actor.ref
    for name in action_type.aimed:
        args[name] = context.targets.get(args[name], args[name])
    return args


def _card_name(key: str) -> str:
    return f"{REQUEST.kind}:{key}"


def _deciders(context: Context, asked: Request) -> Sequence[int]:
    return [asked.owner] if asked.owner else context.table.gms


def _waiting_line(context: Context, asked: Request) -> str:
    who = [member(user) for user in _deciders(context, asked)]
    if asked.owner or not who:
        who.append("the GM")
    return f"Waiting for {listing(who, 'or')}."


def _request_card(context: Context, key: str, asked: Request, details: Sequence[str]) -> Card:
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
        waiting=Waiting(_waiting_line(context, asked)),
        live=_card_name(key),
        ping=_deciders(context, asked),
    )


def _open_request(context: Context, key: str) -> Request:
    asked = REQUEST.get(context, key)
    if asked is None:
        raise Refusal("That request is no longer open.")
    context.settle_at(asked.table_id)
    if context.shut_out:
        raise Refusal("That request is at a table whose channel you cannot view.")
    if asked.asker.channel != context.caller.channel and not _is_secluded(context, asked):
        context.reply_channel = asked.asker.channel
    return asked


def _require_decider(context: Context, asked: Request) -> None:
    if context.user != asked.owner and not context.is_gm:
        raise Refusal(f"Only {permissions.owner_or_gm(asked.owner)} can answer that request.")


def _is_secluded(context: Context, asked: Request) -> bool:
    asker = asked.asker
    return asker.in_private_thread or any(place in context.table.prep for place in asker.places)


@waits.source
def _waits(context: Context) -> Iterator[Wait]:
    for key, asked in REQUEST.at_table(context).items():
        wait = Wait(
            character=None,
            what=f"answer: {asked.what}",
            since=asked.at,
            channel=asked.asker.channel,
            answer=Review(request=key),
            secluded=_is_secluded(context, asked),
            members=_deciders(context, asked),
        )
        if asked.approved_by:
            what, answer = f"go ahead: {asked.what}", GoAhead(request=key)
            wait = wait._replace(what=what, answer=answer, members=[asked.asker.user])
        yield wait


@handles(Review, read_only=True)
def review(context: Context, action: Review) -> Card:
    """A request's card once more, for someone who is far from it."""
    asked = _open_request(context, action.request)
    _require_decider(context, asked)
    needed = _leave_needed(context, asked)
    card = _request_card(context, action.request, asked, needed.details if needed else ())
    return replace(card, private=True, waiting=None, live="", ping=())


@handles(Approve)
def approve(context: Context, action: Approve) -> Answer:
    asked = _open_request(context, action.request)
    _require_decider(context, asked)
    if asked.approved_by:
        raise Refusal("That is already approved.")
    asked = asked.but(args=asked.args | asked.terms.get(action.terms, {}), approved_by=context.user)
    # It runs as the asker, whose rights are checked again, in the log entry of whoever approved.
    theirs = context.at(
        asked.table_id, replace(asked.asker, interaction=context.caller.interaction)
    )
    if not asked.hidden:
        return _carry_out(theirs, action.request, asked)
    # Only the asker's own tap can be answered where they alone see it.
    REQUEST.put(theirs, asked, action.request)
    return Card(
        asked.what,
        [_approval_line(asked)],
        accent=Accent.PARTIAL,
        controls=[Button("Go ahead", GoAhead(request=action.request), "good")],
        waiting=Waiting(f"Waiting for {member(asked.asker.user)}, who alone will see the roll."),
        live=_card_name(action.request),
        ping=[asked.asker.user],
        leaves_behind=_approved_card(asked),
    )


@handles(GoAhead)
def go_ahead(context: Context, action: GoAhead) -> Answer:
    asked = _open_request(context, action.request)
    if context.user != asked.asker.user:
        raise Refusal(f"Only {member(asked.asker.user)} can make that roll.")
    if asked.approved_by is None:
        raise Refusal(_waiting_line(context, asked))
    context.hidden = True
    return _carry_out(context, action.request, asked)


@handles(Decline)
def decline(context: Context, action: Decline) -> Card:
    asked = _open_request(context, action.request)
    is_asker = context.user == asked.asker.user
    if not is_asker:
        _require_decider(context, asked)
    REQUEST.drop(context, action.request)
    verb = "Withdrawn" if is_asker else "Declined"
    outcome = f"{verb} by {member(context.user)}"
    live_cards.end_with(context, _card_name(action.request), outcome)
    return Card(asked.what, [f"{outcome}."], replace=True)


def _carry_out(theirs: Context, key: str, asked: Request) -> Answer:
    repeats.require_unused(theirs, asked.once)
    REQUEST.drop(theirs, key)
    theirs.approved = True
    card = run(theirs, asked.asked_for)
    repeats.use_up(theirs, asked.once)
    live_cards.end_with(theirs, _card_name(key), _approval_line(asked))
    if isinstance(card, Card):
        card.lines = [*card.lines, small(_approval_line(asked))]
        card.replace, card.leaves_behind = False, _approved_card(asked)
    return card


def _approved_card(asked: Request) -> Card:
    return Card(asked.what, [f"{_approval_line(asked)}."])


def _approval_line(asked: Request) -> str:
    verb = "Accepted" if asked.owner else "Approved"  # as its button said
    return f"{verb} by {member(asked.approved_by or 0)}"
