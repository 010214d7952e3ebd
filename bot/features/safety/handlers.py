"""Pausing and going on, and keeping the table's lines and veils."""

import hashlib
from collections.abc import Iterator

from bot.cards.card import Card, Form
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import live_cards, waiting_cards, waits
from bot.engine.live.waits import Wait
from bot.features.safety import views
from bot.features.safety.actions import AddTopic, GoOn, OpenTopicForm, Pause, RemoveTopic, ShowLines
from bot.features.safety.state import MOST_TOPICS, PAUSED, TOPIC, TOPIC_LIMIT, Paused, Topic
from bot.features.todo.handlers import reminders
from rules.refusal import Refusal
from rules.text import fold, tidy

_POSTED_WITHIN_SECONDS = 5  # by then a card is known to be up, or not


@handles(Pause)
def pause(context: Context, action: Pause) -> Card:
    here, gms = context.caller.channel, context.table.gms
    old = PAUSED.at_table(context).get(_key_for(here))
    if old and _has_card(context, old, openly=action.openly):
        return views.already_paused(old, is_gm=context.is_gm)
    if not action.openly and (cure := context.posting_obstacle()):
        return views.not_anonymous(cure)
    new = Paused(
        table_id=context.table_id,
        channel=here,
        secluded=context.secluded,
        since=old.since if old else context.now,
        posted_at=context.now,
    )
    PAUSED.put(context, new, _key_for(here))
    card = views.paused(new, gms, openly=action.openly)
    if action.openly:
        return card
    context.if_not_posted(views.not_anonymous())
    return views.asked(has_gm=bool(gms)).plus(also=[card])


def _key_for(channel: int) -> str:
    return f"in:{channel}"


def _has_card(context: Context, pause: Paused, *, openly: bool) -> bool:
    """Whether its card is up, or on its way. Whoever asks openly has been told that it is not."""
    name = waiting_cards.name_of(views.waiting(pause, ()), [])
    is_on_its_way = not openly and context.now - pause.posted_at < _POSTED_WITHIN_SECONDS
    return is_on_its_way or name in live_cards.read(context.session, context.table_id).posted


@handles(GoOn)
def go_on(context: Context, action: GoOn) -> Card:
    """It ends the pause in every channel of the table."""
    tapped = PAUSED.get(context, _key_for(action.channel))
    if tapped is None or tapped.since != action.since:
        raise Refusal("That pause is over.")
    context.settle_at(tapped.table_id)
    context.require_gm("end a pause")
    pauses = PAUSED.at_table(context)
    for key in pauses:
        PAUSED.drop(context, key)
    reminders.resume(context, held_since=min(each.since for each in pauses.values()))
    return views.gone_on()


@waits.source(PAUSED.kind)
def _waits(context: Context) -> Iterator[Wait]:
    for each in PAUSED.at_table(context).values():
        yield Wait(
            character=None,
            what="go on: the table is paused",
            since=each.since,
            channel=each.channel,
            answer=views.going_on(each),
            secluded=each.secluded,
            halts_play=True,
        )


@handles(ShowLines, read_only=True)
def show(context: Context, _action: ShowLines) -> Card:
    return views.listed(TOPIC.at_table(context), is_gm=context.is_gm)


@handles(OpenTopicForm, read_only=True)
def open_form(_context: Context, action: OpenTopicForm) -> Form:
    return views.topic_form(veil=action.veil)


@handles(AddTopic)
def add(context: Context, action: AddTopic) -> Card:
    topic = Topic(text=tidy(action.topic, "A topic", TOPIC_LIMIT), veil=action.veil)
    listed = [
        fold(each.text) for each in TOPIC.at_table(context).values() if each.veil == topic.veil
    ]
    if fold(topic.text) in listed:
        raise Refusal("That is on the list already.")
    if len(listed) >= MOST_TOPICS:
        raise Refusal(f"That list is full, at {MOST_TOPICS}. The GM can remove one to make room.")
    told = f"{context.table_id} {topic.veil} {fold(topic.text)}"
    TOPIC.put(context, topic, hashlib.blake2b(told.encode(), digest_size=8).hexdigest())
    # News in a private thread would point to one of the few who are in it.
    place = context.home if context.secluded else context.caller.channel
    return views.added(topic, None if context.posting_obstacle(place) else place)


@handles(RemoveTopic)
def remove(context: Context, action: RemoveTopic) -> Card:
    context.require_gm("remove a line or a veil")
    topics = TOPIC.at_table(context)
    if action.key not in topics:
        raise Refusal("That is no longer on the list.")
    for key, each in topics.items():
        if each == topics[action.key]:  # a linked channel may have brought the same one
            TOPIC.drop(context, key)
    return views.removed(topics[action.key])
