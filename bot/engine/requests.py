"""Making a request, and answering one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import orjson

from bot.cards.card import Accent, Action, Answer, Button, Card, Waiting
from bot.cards.markup import member, small
from bot.engine import live_cards, permissions, repeats, waits
from bot.engine.actions import type_of
from bot.engine.approvals import (
    REQUEST,
    Approve,
    Decline,
    GoAhead,
    Request,
    Review,
    Unapproved,
    card_name,
    leave_needed,
)
from bot.engine.context import Context
from bot.engine.handlers import handles, run
from bot.engine.request_cards import (
    approval_line,
    approved_card,
    deciders,
    request_card,
    waiting_line,
)
from bot.engine.waits import Wait
from rules.refusal import Refusal

MOST_OPEN = 10  # of one member's; asking once more withdraws the oldest
ASK_AGAIN_AFTER_SECONDS = 600

_POSTED_WITHIN_SECONDS = 5  # by then a request's card is known to be up, or not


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
            return request_card(context, key, new, unapproved.details)
    for oldest in list(earlier)[: 1 - MOST_OPEN]:
        REQUEST.drop(context, oldest)
    return request_card(context, REQUEST.add(context, new), new, unapproved.details)


def _refuse_too_soon(context: Context, key: str, old: Request) -> None:
    """Asking again moves a request's card to the end of the channel, but not straight away."""
    is_up = card_name(key) in live_cards.read(context.session, context.table_id).posted
    if context.now - old.at < (ASK_AGAIN_AFTER_SECONDS if is_up else _POSTED_WITHIN_SECONDS):
        if old.approved_by:
            raise Refusal("That is already approved. Tap Go ahead on its card.")
        raise Refusal(f"You have already asked that. {waiting_line(context, old)}")


def _with_refs(context: Context, asked: Action) -> dict[str, Any]:
    action_type = type_of(asked)
    args = action_type.arguments(asked)
    if context.actor and action_type.acting:
        args[action_type.acting] = context.actor.ref
    for name in action_type.aimed:
        args[name] = context.targets.get(args[name], args[name])
    return args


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
            members=deciders(context, asked),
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
    needed = leave_needed(context, asked)
    card = request_card(context, action.request, asked, needed.details if needed else ())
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
        [approval_line(asked)],
        accent=Accent.PARTIAL,
        controls=[Button("Go ahead", GoAhead(request=action.request), "good")],
        waiting=Waiting(f"Waiting for {member(asked.asker.user)}, who alone will see the roll."),
        live=card_name(action.request),
        ping=[asked.asker.user],
        leaves_behind=approved_card(asked),
    )


@handles(GoAhead)
def go_ahead(context: Context, action: GoAhead) -> Answer:
    asked = _open_request(context, action.request)
    if context.user != asked.asker.user:
        raise Refusal(f"Only {member(asked.asker.user)} can make that roll.")
    if asked.approved_by is None:
        raise Refusal(waiting_line(context, asked))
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
    live_cards.end_with(context, card_name(action.request), outcome)
    return Card(asked.what, [f"{outcome}."], replace=True)


def _carry_out(theirs: Context, key: str, asked: Request) -> Answer:
    repeats.require_unused(theirs, asked.once)
    REQUEST.drop(theirs, key)
    theirs.approved = True
    card = run(theirs, asked.asked_for)
    repeats.use_up(theirs, asked.once)
    live_cards.end_with(theirs, card_name(key), approval_line(asked))
    if isinstance(card, Card):
        card.lines = [*card.lines, small(approval_line(asked))]
        card.replace, card.leaves_behind = False, approved_card(asked)
    return card
