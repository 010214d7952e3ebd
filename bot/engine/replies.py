"""From an action to its reply: handle it, announce what changed, log it, and bind its controls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.cards.card import Action, Answer, Card, Form, Heavy
from bot.engine import (
    audience,
    changes,
    controls,
    forms,
    history,
    live_cards,
    naming,
    permissions,
    places,
    pressed_card,
    repeats,
    stage,
    timers,
    waiting_cards,
)
from bot.engine.approvals import Unapproved, asking
from bot.engine.approvals.state import is_request
from bot.engine.context import Context
from bot.engine.controls import Binder, Message, Press
from bot.engine.handlers import run
from bot.engine.picker import picker
from storage.documents import Document


@dataclass(slots=True)
class Reply:
    """What to tell Discord, now that any change is on disk."""

    messages: list[Message]
    table_id: int
    pressed: Message | None = None  # what the card whose control was used becomes
    pressed_is_spent: bool = False  # or else whether the control is just used up
    given_back: Mapping[str, repeats.Used] = field(default_factory=dict)  # by an undo
    happened: bool = False  # it rolled or stored something
    changed: bool = False  # in a way that can be undone
    logged_in: int | None = None  # its entry's channel, where that links to its first message
    timer_due: bool = False
    stale: Sequence[int] = ()  # tables whose live cards are out of date
    has_live_card: bool = False
    heavy: Heavy | None = None
    overflow: list[Document] = field(default_factory=list)  # long arguments, not yet stored


def look(action: Action, press: Press | None, context: Context, *, hidden: bool) -> Reply:
    context.hidden = hidden
    answer = _answer(context, action, press)
    if context.session.changed or context.rolled:
        raise RuntimeError(f"{type(action).__name__} only looks, but changed something or rolled")
    if isinstance(answer, Heavy):
        return Reply([], context.table_id, heavy=answer)
    if isinstance(answer, Form):
        return _form_reply(context, answer, action)
    binder = Binder(context.user, hidden=hidden)
    card = audience.address(context, answer)
    stage.withhold_unknown(context, card)
    return card_reply(card, binder, context.table_id)


def act(action: Action, press: Press | None, context: Context, *, hidden: bool) -> Reply:
    context.hidden = hidden
    if press:
        repeats.refuse_repeat(context, press)
    answer = _answer(context, action, press)
    if isinstance(answer, Heavy):
        raise TypeError(f"{type(action).__name__} must be read-only to do heavy work")
    if isinstance(answer, Form):
        reply = _form_reply(context, answer, action)
    else:
        if press and not is_request(answer.live):
            repeats.note_use(context, press, answer)
        card = _finished(context, answer)
        binder = Binder(context.user, hidden=context.hidden)
        reply = card_reply(card, binder, context.table_id)
        reply.happened = context.rolled or bool(context.session.changed)
        reply.logged_in = context.session.entry.channel if context.session.entry else None
        reply.changed = bool(context.session.undoable)
        if press and (pressed := pressed_card.after(context, press, card)):
            own_binder = Binder(context.user, hidden=hidden)
            reply.pressed = own_binder.card(pressed)
            reply.overflow += own_binder.overflow
        elif press:
            reply.pressed_is_spent = pressed_card.is_spent(context, press)
        if context.session.changed:
            waiting_cards.note_what_ended_them(context, card)
    if context.session.changed:
        reply.given_back = repeats.given_back(context)
        reply.stale = live_cards.mark_stale(context)
        for document in context.session.changed.values():
            reply.timer_due |= timers.is_due(document, context.now)
    if reply.overflow:
        controls.keep(context.session, reply.overflow, context.now)
    return reply


def card_reply(card: Card, binder: Binder, table_id: int) -> Reply:
    reply = Reply([], table_id, overflow=binder.overflow)
    for each in (card, *card.also):
        message = binder.card(each)
        reply.messages.append(message)
        if (each.waiting or each.offered_while) and not each.live and message.ids:
            each.live = waiting_cards.name_of(each, message.ids)
        reply.has_live_card |= bool(each.live)
    return reply


def _form_reply(context: Context, form: Form, action: Action) -> Reply:
    binder = Binder(context.user, hidden=context.hidden)
    message = binder.form(form, forms.opener_of(context, action))
    return Reply([message], context.table_id, overflow=binder.overflow)


def _answer(context: Context, action: Action, press: Press | None) -> Answer:
    """Run a handler. If it has to wait, forget what it did so far, and ask."""
    try:
        answer = run(context, action)
        permissions.require_own_changes_only(context)
        places.require_no_player_drawn_in(context)
    except naming.Undecided as undecided:
        context.rewind()
        return picker(action, undecided)
    except Unapproved as unapproved:
        context.rewind()
        once = press.control.once_key if press else ""
        return asking.request(context, action, unapproved, once)
    if press and press.is_select and isinstance(answer, Form):
        context.rewind()
        return forms.offer(answer, action)
    return answer


def _finished(context: Context, card: Card) -> Card:
    """The card for its audience, with what the command changed. It is logged as it stands."""
    card = audience.address(context, card, may_be_revealed=context.hidden)
    for_gm_alone = card.private and not context.hidden and context.is_gm
    if context.hidden and context.rolled:
        card.private = True
        history.offer_reveal(context, card)
    if context.characters or context.session.changed:
        changes.announce(context, card, secrets_too=for_gm_alone)
    if stage.touched_secret_npcs(context):
        stage.note_appearances(context, card)
        stage.withhold_unknown(context, card)
    history.record(context, card)
    if context.hidden and context.rolled:
        places.copy_to_prep(context, card)
    return places.redirect(card, context.reply_channel) if context.reply_channel else card
