"""Listing what waits on the caller anywhere in the server, and dealing with it from that list."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.cards.card import Action, Answer, Card
from bot.cards.markup import channel
from bot.engine.cast import away, characters, naming
from bot.engine.core import audiences, tables
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles, run
from bot.engine.live import waits
from bot.engine.live.approvals.state import APPROVAL
from bot.engine.live.waits import Wait
from bot.engine.pipeline.picker import picker
from bot.features.todo.actions import AnswerWait, Nudge, ShowTodo, SkipWait
from bot.features.todo.views import todo as views
from bot.features.todo.views.todo import Item, Pick
from rules.model import Model
from rules.refusal import Refusal
from storage import exports


@handles(ShowTodo, read_only=True, prefetch=[characters.own_characters])
def show(context: Context, action: ShowTodo) -> Card:
    items = [item for table_id in _tables(context) for item in _items(context.at(table_id))]
    items.sort(key=lambda item: (not item.is_own, item.wait.since))
    own = characters.readable(characters.mine(context, Model))
    picks = [Pick(hero, what) for hero in own if hero.table_id and (what := _to_choose(hero))]
    own_items = [item for item in items if item.is_own]
    everything: list[Item | Pick] = [*own_items, *picks, *items[len(own_items) :]]
    is_away = bool(away.AWAY.of_member(context))
    return views.listed(everything, action.page, is_away=is_away, is_gm=context.is_gm)


def _to_choose(hero: Character[Any]) -> str:
    return hero.sheet_type.to_choose(hero.sheet) if hero.finished else "a sheet to finish"


def _tables(context: Context) -> list[int]:
    """This one, and those where the caller plays, is GM or has been offered something."""
    session = context.session
    seats = [hero.table_id for hero in characters.mine(context, Model)]
    offers = [each.table_id for each in exports.holding_id(session, APPROVAL.kind, context.user)]
    every = dict.fromkeys([context.here, *seats, *offers, *tables.run_by(session, context.user)])
    return [table_id for table_id in every if table_id and context.can_view_table(table_id)]


def _items(context: Context) -> Iterator[Item]:
    is_gm = context.is_gm
    for wait in waits.at_table(context):
        awaited = waits.awaited(context, wait)
        is_own = context.user in awaited if awaited else is_gm
        owner = wait.character.owner if wait.character else None
        stands_in = is_own and owner not in (None, context.user)
        is_own |= owner == context.user
        is_here = wait.channel == context.caller.channel
        is_visible = audiences.includes(context, wait.audience._replace(secluded=False))
        is_in_reach = is_here or not wait.secluded
        if (is_gm and wait.holds_up_play) or (is_own and is_visible):
            # Discord does not say who is in a private thread.
            told = wait if is_gm or is_in_reach else wait._replace(what="answer in private")
            yield Item(context.table_id, told, awaited, is_own, is_in_reach, stands_in)


def _still_awaited(context: Context, table_id: int, key: str) -> Wait:
    """The wait with that key. What is done about it is told in its own channel."""
    context.settle_at(table_id)
    wait = next((each for each in waits.at_table(context) if each.key == key), None)
    if wait is None:
        raise Refusal("That is no longer awaited.")
    if wait.channel != context.caller.channel:
        if wait.secluded or not audiences.includes(context, wait.audience):
            raise Refusal(f"That can be done only in {channel(wait.channel)}.")
        context.reply_in(wait.channel)
    return wait


@handles(AnswerWait)
def answer(context: Context, action: AnswerWait) -> Answer:
    return _run(context, _still_awaited(context, action.table_id, action.wait).answer)


@handles(SkipWait)
def skip(context: Context, action: SkipWait) -> Answer:
    wait = _still_awaited(context, action.table_id, action.wait)
    context.require_gm("go on without someone")
    if wait.skip is None:
        raise Refusal("That cannot be skipped.")
    return _run(context, wait.skip)


def _run(context: Context, action: Action) -> Answer:
    try:
        answered = run(context, action)
    except naming.Undecided as undecided:
        context.rewind()
        return picker(action, undecided)
    if isinstance(answered, Card):  # the list is not the card that it would usually change
        return replace(answered, replace=False, leaves_behind=None)
    return answered


@handles(Nudge)
def nudge(context: Context, action: Nudge) -> Card:
    wait = _still_awaited(context, action.table_id, action.wait)
    context.require_gm("nudge")
    return views.nudge(wait, waits.awaited(context, wait))
