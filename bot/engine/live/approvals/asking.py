"""Asking for approval, and finding whether an approval still needs an answer."""

from collections.abc import Iterator
from typing import Any

import orjson

from bot.cards.card import Action, Card
from bot.engine.cast import away
from bot.engine.cast.naming import Undecided
from bot.engine.core.actions import type_of
from bot.engine.core.context import Context, seeded_dice
from bot.engine.core.handlers import run
from bot.engine.live import live_cards, waits
from bot.engine.live.approvals import Unapproved, views
from bot.engine.live.approvals.actions import GoAhead, Review
from bot.engine.live.approvals.state import APPROVAL, Approval, card_name, deciders, is_secluded
from bot.engine.live.waits import Wait
from rules.refusal import Refusal

MOST_OPEN = 10  # of one member's; asking once more withdraws the oldest
ASK_AGAIN_AFTER_SECONDS = 600

_POSTED_WITHIN_SECONDS = 5  # by then an approval's card is known to be up, or not


def request(context: Context, asked: Action, unapproved: Unapproved, once: str = "") -> Card:
    """Store an action that has to wait, and return the card that asks about it."""
    arguments = _with_refs(context, asked) | dict(unapproved.pinned)
    new = Approval(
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
    earlier = APPROVAL.of_member(context)
    for key, old in earlier.items():
        if (old.action, old.args, old.table_id) == (new.action, new.args, new.table_id):
            _refuse_too_soon(context, key, old)
            APPROVAL.put(context, new, key)
            return views.request_card(context, key, new, unapproved.details)
    for oldest in list(earlier)[: 1 - MOST_OPEN]:
        APPROVAL.drop(context, oldest)
    return views.request_card(context, APPROVAL.add(context, new), new, unapproved.details)


def is_open(context: Context, key: str) -> bool:
    """Return whether an action still needs approval, and would succeed if approved.

    It finds out by trying, and then discards every change in the session.
    """
    asked = APPROVAL.get(context, key)
    if asked is None or (asked.once and context.session.get(asked.once)):
        return False
    try:
        return bool(leave_needed(context, asked)) and not leave_needed(context, asked, given=True)
    except (Refusal, Undecided):
        return False


def leave_needed(context: Context, asked: Approval, *, given: bool = False) -> Unapproved | None:
    dice = seeded_dice(0)
    place = (context.session, asked.asker, dice, context.now, asked.table_id)
    trial = Context(*place, hidden=asked.hidden, approved=given)
    try:
        run(trial, asked.asked_for)
    except Unapproved as unapproved:
        return unapproved
    finally:
        trial.rewind()
    return None


def _refuse_too_soon(context: Context, key: str, old: Approval) -> None:
    """Refuse to ask again so soon. Asking later moves the card to the end of the channel."""
    is_up = card_name(key) in live_cards.read(context.session, context.table_id).posted
    if context.now - old.at < (ASK_AGAIN_AFTER_SECONDS if is_up else _POSTED_WITHIN_SECONDS):
        if old.approved_by:
            raise Refusal("That is already approved. Tap Go ahead on its card.")
        raise Refusal(f"You have already asked that. {views.waiting_line(context, old)}")


def _with_refs(context: Context, asked: Action) -> dict[str, Any]:
    action_type = type_of(asked)
    args = action_type.arguments(asked)
    if context.actor and action_type.acting:
        args[action_type.acting] = context.actor.ref
    for name in action_type.aimed:
        args[name] = context.targets.get(args[name], args[name])
    return args


@waits.source(APPROVAL.kind)
def _waits(context: Context) -> Iterator[Wait]:
    for key, asked in APPROVAL.at_table(context).items():
        wait = Wait(
            character=None,
            what=f"answer: {asked.what}",
            since=asked.at,
            channel=asked.asker.channel,
            answer=Review(request=key),
            secluded=is_secluded(context, asked),
            members=deciders(context, asked),
        )
        if asked.approved_by:
            what, answer = f"go ahead: {asked.what}", GoAhead(request=key)
            wait = wait._replace(what=what, answer=answer, members=[asked.asker.user])
            if asked.asker.user in away.members(context.session, context.table_id):
                wait = wait._replace(holds_up_play=False)  # nobody else can make a hidden roll
        yield wait
