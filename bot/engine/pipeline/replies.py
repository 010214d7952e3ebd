"""From an action to its reply: handle it, announce what changed, log it, and bind its controls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.cards.card import Action, Answer, Card, Form, Heavy
from bot.engine.cast import away, naming, permissions, stage
from bot.engine.core import controls, timers
from bot.engine.core.anonymity import Anonymous
from bot.engine.core.context import Context
from bot.engine.core.controls import Binder, Message, Press
from bot.engine.core.handlers import run
from bot.engine.live import failed_posts, live_cards, redaction, repeats, waiting_cards
from bot.engine.live.approvals import Unapproved, asking
from bot.engine.live.approvals.state import is_approval
from bot.engine.pipeline import forms, history, pressed_card
from bot.engine.pipeline.picker import picker
from bot.engine.play import changes, places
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
    redirected_to: int | None = None  # the channel that gets its public cards, if not the caller's
    by_gm: bool = False  # known only if it is redirected
    once_posted: Action | None = None  # for `Engine.follow_up`
    posting_key: str = ""  # see `Context.run_once_posted`
    failed_posts: Mapping[int, str] = field(default_factory=dict)  # cures that are news to this GM
    anonymous: bool = False  # nothing that the bot posts for it may name its caller
    unposted: Message | None = None  # see `Context.if_not_posted`
    heavy: Heavy | None = None
    overflow: list[Document] = field(default_factory=list)  # long arguments, not yet stored


def look(action: Action, press: Press | None, context: Context, *, hidden: bool) -> Reply:
    """Run a read-only action, and return its reply."""
    if hidden:
        context.hide_rolls()
    answer = _answer(context, action, press)
    if context.session.changed or context.rolled:
        raise RuntimeError(f"{type(action).__name__} only looks, but changed something or rolled")
    if isinstance(answer, Heavy):
        return Reply([], context.table_id, heavy=answer)
    if isinstance(answer, Form):
        return _form_reply(context, answer, action)
    cards = stage.withhold_unknown(context, redaction.address(context, answer.flattened()))
    cards = away.without_their_pings(context, cards)
    reply = card_reply(cards, Binder(context.user, hidden=hidden), context.table_id)
    reply.failed_posts = failed_posts.untold(context)
    return reply


def act(action: Action, press: Press | None, context: Context, *, hidden: bool) -> Reply:
    """Run an action that may change something, and return its reply."""
    if hidden:
        context.hide_rolls()
    if press:
        repeats.refuse_repeat(context, press)
    answer = _answer(context, action, press)
    if isinstance(answer, Heavy):
        raise TypeError(f"{type(action).__name__} must be read-only to do heavy work")
    if isinstance(answer, Form):
        reply = _form_reply(context, answer, action)
    elif isinstance(action, Anonymous):
        reply = _anonymous_reply(context, answer)
    else:
        reply = _reply_to_change(context, answer, press, hidden=hidden)
    if context.session.changed:
        reply.given_back = repeats.given_back(context)
        reply.stale = live_cards.mark_stale(context)
        for document in context.session.changed.values():
            reply.timer_due |= timers.is_due(document, context.now)
    if reply.overflow:
        controls.keep(context.session, reply.overflow, context.now)
    return reply


def _anonymous_reply(context: Context, answer: Card) -> Reply:
    """Return a reply with no log entry, copy for undo or tap. It pings even those who are away."""
    context.session.make_lasting()
    binder = Binder(user=0)
    reply = card_reply(answer.flattened(), binder, context.table_id)
    reply.anonymous, reply.happened = True, bool(context.session.changed)
    reply.unposted = binder.card(context.unposted) if context.unposted else None
    return reply


def _reply_to_change(context: Context, answer: Card, press: Press | None, *, hidden: bool) -> Reply:
    session = context.session
    if press:
        repeats.refuse_if_undone(context, press)
        if not is_approval(answer.live):
            repeats.note_use(context, press, answer)
    cards = _finished(context, answer)
    made_by = context.caller.interaction if session.undoable else 0
    binder = Binder(context.user, hidden=context.hidden, made_by=made_by)
    reply = card_reply(cards, binder, context.table_id, press)
    reply.happened = context.rolled or bool(session.changed)
    reply.logged_in = session.entry.channel if session.entry else None
    reply.changed = bool(session.undoable)
    reply.once_posted, reply.posting_key = context.once_posted, context.posting_key
    reply.failed_posts = failed_posts.untold(context)
    if context.reply_to:
        reply.redirected_to, reply.by_gm = context.reply_channel, context.is_gm
    if press and (pressed := pressed_card.after(context, press, cards[0])):
        own_binder = Binder(context.user, hidden=hidden)
        reply.pressed = own_binder.card(pressed)
        reply.overflow += own_binder.overflow
    elif press:
        reply.pressed_is_spent = pressed_card.is_spent(context, press)
    if session.changed:
        waiting_cards.note_what_ended_them(context, cards[0])
    return reply


def card_reply(
    cards: list[Card], binder: Binder, table_id: int, press: Press | None = None
) -> Reply:
    """Return the reply that shows these cards, with ids for their controls."""
    reply = Reply([], table_id, overflow=binder.overflow)
    for card in cards:
        replaces = press is not None and card is cards[0] and press.is_replaced_by(card)
        message = binder.card(card, replaces=replaces)
        if card.waiting and not card.live and message.ids:
            message.content = card.but(live=waiting_cards.name_of(card.waiting, message.ids))
        reply.messages.append(message)
        reply.has_live_card |= bool(card.live or (card.waiting and message.ids))
    return reply


def _form_reply(context: Context, form: Form, action: Action) -> Reply:
    binder = Binder(context.user, hidden=context.hidden)
    message = binder.form(form, forms.opener_of(context, action))
    return Reply([message], context.table_id, overflow=binder.overflow)


def _answer(context: Context, action: Action, press: Press | None) -> Answer:
    """Run a handler. If it needs a picker or approval, discard its changes and ask."""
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


def _finished(context: Context, card: Card) -> list[Card]:
    """Return a reply's cards for their readers, with what the command changed, and log them."""
    # A card that is all about a secret NPC is private in any case, and must never be revealed.
    may_be_revealed = context.hidden and not (card.about and card.about.secret)
    cards = redaction.address(context, card.flattened(), may_be_revealed=may_be_revealed)
    first, is_hidden_roll = cards[0], may_be_revealed and context.rolled
    for_gm_alone = first.private and not (may_be_revealed or first.audience) and context.is_gm
    if is_hidden_roll:
        cards[0] = history.with_reveal(context, first)
    if context.characters or context.session.changed:
        cards = changes.announce(context, cards, secrets_too=for_gm_alone)
    if stage.touched_secret_npcs(context):
        cards = stage.withhold_unknown(context, stage.note_appearances(context, cards))
    history.record(context, cards)
    if context.user and context.session.entry:
        away.end(context, context.user)
    cards = away.without_their_pings(context, cards)
    if context.hidden and context.rolled:
        cards += places.copies_for_prep(context, cards[0])
    return places.redirected(cards, context.reply_channel) if context.reply_to else cards
