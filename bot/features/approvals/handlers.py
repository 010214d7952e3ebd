"""Answering a request. One that is approved runs again, as whoever asked."""

from dataclasses import replace

from bot.cards.card import Answer, Card
from bot.cards.markup import member, small
from bot.engine.cast import permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles, run
from bot.engine.live import live_cards, repeats
from bot.engine.live.approvals import views
from bot.engine.live.approvals.actions import Approve, Decline, GoAhead, Review
from bot.engine.live.approvals.asking import leave_needed
from bot.engine.live.approvals.state import APPROVAL, Approval, card_name, is_secluded
from rules.refusal import Refusal


@handles(Review, read_only=True)
def review(context: Context, action: Review) -> Card:
    """A request's card once more, for someone who is far from it."""
    asked = _open_request(context, action.request)
    _require_decider(context, asked)
    try:
        needed = leave_needed(context, asked)
    except Refusal as refusal:
        return views.overtaken_card(action.request, asked, str(refusal))
    card = views.request_card(context, action.request, asked, needed.details if needed else ())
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
    APPROVAL.put(theirs, asked, action.request)
    return views.go_ahead_card(action.request, asked)


@handles(GoAhead)
def go_ahead(context: Context, action: GoAhead) -> Answer:
    asked = _open_request(context, action.request)
    if context.user != asked.asker.user:
        raise Refusal(f"Only {member(asked.asker.user)} can make that roll.")
    if asked.approved_by is None:
        raise Refusal(views.waiting_line(context, asked))
    context.hide_rolls()
    return _carry_out(context, action.request, asked)


@handles(Decline)
def decline(context: Context, action: Decline) -> Card:
    asked = _open_request(context, action.request)
    is_asker = context.user == asked.asker.user
    if not is_asker:
        _require_decider(context, asked)
    APPROVAL.drop(context, action.request)
    verb = "Withdrawn" if is_asker else "Declined"
    outcome = f"{verb} by {member(context.user)}"
    live_cards.end_with(context, card_name(action.request), outcome)
    return Card(asked.what, [f"{outcome}."], replace=True)


def _open_request(context: Context, key: str) -> Approval:
    asked = APPROVAL.get(context, key)
    if asked is None:
        raise Refusal("That request is no longer open.")
    context.settle_at(asked.table_id)
    if context.shut_out:
        raise Refusal("That request is at a table whose channel you cannot view.")
    if asked.asker.channel != context.caller.channel and not is_secluded(context, asked):
        context.reply_in(asked.asker.channel)
    return asked


def _require_decider(context: Context, asked: Approval) -> None:
    if context.user != asked.owner and not context.is_gm:
        raise Refusal(f"Only {permissions.owner_or_gm(asked.owner)} can answer that request.")


def _carry_out(theirs: Context, key: str, asked: Approval) -> Answer:
    repeats.require_unused(theirs, asked.once)
    APPROVAL.drop(theirs, key)
    theirs.approve()
    card = run(theirs, asked.asked_for)
    repeats.use_up(theirs, asked.once)
    live_cards.end_with(theirs, card_name(key), views.approval_line(asked))
    if not isinstance(card, Card):
        return card
    lines = [*card.lines, small(views.approval_line(asked))]
    return replace(card, lines=lines, replace=False, leaves_behind=views.approved_card(asked))
