"""Erasing a member's data, or a whole server's: play loses it at once, and history in steps."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core import tables, timers
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import live_cards
from bot.engine.play import seating
from bot.features.privacy import erasing, views
from bot.features.privacy.actions import (
    CancelErasure,
    ConfirmErasure,
    Erase,
    EraseServerStep,
    EraseStep,
)
from bot.features.privacy.rights import require_scope
from bot.features.privacy.scrubbing import character_keys
from rules.model import Model
from rules.refusal import Refusal
from storage import erasure

CONFIRM_WITHIN_SECONDS = 600

_SERVER_TIMER = "erase"


@handles(ConfirmErasure, read_only=True)
def confirm(context: Context, action: ConfirmErasure) -> Card:
    require_scope(context, action.scope, "erase")
    held = erasure.held_by(context.session, context.user)
    sheets = sum(document.kind in seating.SHEETS for document in held)
    return views.confirmation(
        context, action.scope, sheets, is_gm=bool(tables.all_run_by(context.session, context.user))
    )


@handles(CancelErasure)
def cancel(_context: Context, _action: CancelErasure) -> Card:
    return Card("Nothing was erased", private=True, replace=True)


@handles(Erase)
def erase(context: Context, action: Erase) -> Card:
    require_scope(context, action.scope, "erase")
    if context.user != action.asker or context.now - action.asked_at > CONFIRM_WITHIN_SECONDS:
        raise Refusal(f"That confirmation has lapsed. Use {command('data forget')} again.")
    card = views.erased(context, action.scope)
    if action.scope == "server":
        _erase_server(context)
    else:
        card = card.plus(also=_leave_scenes(context))
        _erase_member(context)
    context.characters.clear()
    return card


@handles(EraseStep)
def erase_step(context: Context, action: EraseStep) -> Card:
    following = erasing.take_step(context.session, action)
    return _go_on(context, action.timer, following)


@handles(EraseServerStep)
def erase_server_step(context: Context, action: EraseServerStep) -> Card:
    more = erasure.erase_history(context.session, action.last)
    return _go_on(context, _SERVER_TIMER, action if more else None)


def _leave_scenes(context: Context) -> list[Card]:
    following = []
    for hero in characters.mine(context, Model):
        if hero.profile.scene:
            following += [replace(card, replace=False) for card in seating.unseat(context, hero)]
    return following


def _erase_member(context: Context) -> None:
    for table_id in tables.all_run_by(context.session, context.user):
        table = context.table_at(table_id)
        gms = tuple(gm for gm in table.gms if gm != context.user)
        tables.write(context.session, table_id, table.but(gms=gms))
    context.session.make_lasting()
    # Leaving a scene may have made more.
    documents = [*erasure.held_by(context.session, context.user), *context.session.changed.values()]
    held = sorted({document.key for document in documents if document.owner == context.user})
    erasure.remove(context.session, held)
    timer = erasing.TIMER_PREFIX + context.new_key()
    keys = character_keys(held)
    _go_on(context, timer, EraseStep(timer=timer, member=context.user, characters=keys))


def _erase_server(context: Context) -> None:
    session, kind = context.session, live_cards.LIVE_CARDS.kind
    step = EraseServerStep(last=erasure.latest_entry(session))
    # Where the live cards are is still needed, in order to take them down.
    for posted in erasure.of_kind(session, kind):
        session.put(posted, undoable=False)
    erasure.erase_documents(session, but_kind=kind, but_key=timers.key_of(_SERVER_TIMER))
    _go_on(context, _SERVER_TIMER, step)


def _go_on(context: Context, timer: str, step: EraseStep | EraseServerStep | None) -> Card:
    if step:
        timers.schedule(context, timer, step, at=context.now)
    else:
        timers.schedule_chore(context.session, timers.WIPE, at=context.now)
    return timers.silence()
