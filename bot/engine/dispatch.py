"""Running an action: load, handle, announce, commit."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from bot.cards.card import Action, Answer, Card, Form, Heavy
from bot.engine import (
    approvals,
    audience,
    changes,
    characters,
    controls,
    history,
    live_cards,
    tables,
    timers,
)
from bot.engine.actions import type_of
from bot.engine.context import Context, settled
from bot.engine.controls import Message, Press
from bot.engine.handlers import Prefetch, handler_of, run
from bot.engine.picker import picker
from bot.engine.tables import Caller
from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.text import printable
from storage.documents import Document, Want, keyed
from storage.session import Session
from storage.store import Store

T = TypeVar("T")


@dataclass(slots=True)
class Reply:
    """What to tell Discord, now that any change is on disk."""

    messages: list[Message]
    table_id: int
    stale: Sequence[int] = ()  # tables whose live cards are out of date
    heavy: Heavy | None = None
    overflow: list[Document] = field(default_factory=list)  # long actions that are not yet stored
    timer_due: bool = False


class Engine:
    def __init__(self, store: Store, dice: Dice, clock: Callable[[], float] = time.time) -> None:
        self.store, self.dice, self.clock = store, dice, clock
        self.on_timer_due: Callable[[], object] = lambda: None  # a command set one for at once

    async def run(self, caller: Caller, asked: Action | Press, *, hidden: bool = False) -> Reply:
        """Carry out a command or a press. An illegal one raises `Refusal`."""
        if isinstance(asked, Press):
            press, action, hidden = asked, await self._pressed(caller, asked), asked.hidden
        else:
            press, action = None, asked
        action = _printable(action)
        handler = handler_of(type(action))
        prefetch = [partial(_named_in, action), *handler.prefetch]
        if handler.read_only:
            return await self._read(caller, prefetch, partial(_look, action, hidden=hidden))
        prefetch.append(_live_cards)
        wants = _wants(caller, prefetch) + (press.wants(caller.user) if press else [])
        act = partial(_act, action, press, hidden=hidden)
        work = partial(self._at_table, caller, prefetch, act)
        reply = await self.store.write(caller.guild, wants, work, caller.interaction)
        if reply.timer_due:
            self.on_timer_due()
        return reply

    async def fire(self, guild: int, key: str) -> tuple[Caller, Reply] | None:
        """Run a timer's action, unless it was refused or another process has got there first."""
        interaction = timers.new_interaction(self.clock())
        return await self.store.write(guild, [keyed(key)], partial(self._fire, key), interaction)

    async def look(
        self, caller: Caller, work: Callable[[Context], T], prefetch: Sequence[Prefetch] = ()
    ) -> T:
        """Read something that is not a reply, such as suggestions."""
        reading = partial(self._at_table, caller, prefetch, work)
        return await self.store.read(caller.guild, _wants(caller, prefetch), reading)

    async def look_at_table(self, guild: int, table_id: int, work: Callable[[Context], T]) -> T:
        """Read a table as a stranger to it, for its live cards."""
        nobody = Caller(interaction=0, guild=guild, channel=table_id, user=0)

        def reading(session: Session) -> T:
            return work(Context(session, nobody, self.dice, int(self.clock()), table_id))

        wants = _wants(nobody, [_live_cards, characters.whole_table])
        return await self.store.read(guild, wants, reading)

    async def keep(self, guild: int, overflow: list[Document]) -> None:
        """Store the actions of controls that were made outside the writer."""
        if overflow:
            work = partial(controls.keep, overflow=overflow, now=int(self.clock()))
            await self.store.write(guild, (), work)

    def _fire(self, key: str, session: Session) -> tuple[Caller, Reply] | None:
        stored, now, fired = session.before(key), int(self.clock()), None
        if not timers.is_due(stored, now):
            return None
        timer = timers.SHAPE.read(stored)
        context = Context(session, timer.caller(session), self.dice, now, timer.table_id)
        try:
            fired = context.caller, _act(timer.build(), None, context, hidden=False)
        except Refusal:
            context.rewind()
        if key not in session.changed:
            session.delete(key, undoable=False)
        return fired

    async def _pressed(self, caller: Caller, press: Press) -> Action:
        if key := press.stored_as:
            return press.action(await self.store.read(caller.guild, (), lambda s: s.get(key)))
        return press.action()

    async def _read(
        self, caller: Caller, prefetch: Sequence[Prefetch], work: Callable[[Context], Reply]
    ) -> Reply:
        reply = await self.look(caller, work, prefetch)
        if reply.heavy:
            reply = _reply(caller, await asyncio.to_thread(reply.heavy.work), reply.table_id)
        await self.keep(caller.guild, reply.overflow)
        return reply

    def _at_table(
        self,
        caller: Caller,
        prefetch: Sequence[Prefetch],
        work: Callable[[Context], T],
        session: Session,
    ) -> T:
        def context_at(table_id: int | None) -> Context:
            context = Context(session, caller, self.dice, int(self.clock()), table_id)
            if (table_id := context.table_id) not in caller.places:
                wants = [want for each in prefetch for want in each(caller, table_id)]
                session.load([keyed(tables.key_of(table_id)), *wants])
            return context

        return settled(context_at, work)


def _look(action: Action, context: Context, *, hidden: bool) -> Reply:
    answer = _answer(context, action, hidden=hidden)
    if context.session.changed or context.rolled:
        raise RuntimeError(f"{type(action).__name__} only looks, but changed something or rolled")
    if isinstance(answer, Heavy):
        return Reply([], context.table_id, heavy=answer)
    if isinstance(answer, Card):
        answer = audience.address(context, answer)
    return _reply(context.caller, answer, context.table_id, hidden=hidden)


def _act(action: Action, press: Press | None, context: Context, *, hidden: bool) -> Reply:
    if press:
        press.check_unused(context)
    answer = _answer(context, action, hidden=hidden)
    if isinstance(answer, Heavy):
        raise TypeError(f"{type(action).__name__} must be read-only to do heavy work")
    if isinstance(answer, Card):
        if press:
            press.mark_used(context)
        answer = _finished(context, answer)
    reply = _reply(context.caller, answer, context.table_id, hidden=hidden)
    if context.session.changed:
        reply.stale = live_cards.mark_stale(context)
        changed = context.session.changed.values()
        reply.timer_due = any(timers.is_due(document, context.now) for document in changed)
    controls.keep(context.session, reply.overflow, context.now)
    return reply


def _answer(context: Context, action: Action, *, hidden: bool) -> Answer:
    """Run a handler. If it has to wait, forget what it did so far, and ask."""
    context.hidden = hidden
    try:
        return run(context, action)
    except characters.Undecided as undecided:
        context.rewind()
        return picker(action, undecided)
    except approvals.Unapproved as unapproved:
        context.rewind()
        return approvals.request(context, action, unapproved)


def _finished(context: Context, card: Card) -> Card:
    """The card for its audience, with what the command changed. It is logged as it stands."""
    card = audience.address(context, card, may_be_revealed=context.hidden)
    for_gm_alone = card.private and not context.hidden and context.is_gm
    if context.hidden and context.rolled:
        card.private = True
        history.offer_reveal(context, card)
    changes.announce(context, card, secrets_too=for_gm_alone)
    history.record(context, card)
    return card


def _reply(caller: Caller, answer: Card | Form, table_id: int, *, hidden: bool = False) -> Reply:
    overflow: list[Document] = []
    contents = [answer, *answer.also] if isinstance(answer, Card) else [answer]
    messages = [controls.bind(each, caller.user, overflow, hidden=hidden) for each in contents]
    return Reply(messages, table_id, overflow=overflow)


def _printable(action: Action) -> Action:
    """The action without control codes in its text, which would otherwise pass for markup."""
    cleaned = {
        name: printable(value)
        for name, value in type_of(action).arguments(action).items()
        if type(value) is str and not value.isprintable()
    }
    return replace(action, **cleaned) if cleaned else action


def _wants(caller: Caller, prefetch: Sequence[Prefetch]) -> list[Want]:
    """What to load first, on the guess that the caller's channel founded its table."""
    guessed = [want for each in prefetch for place in caller.places for want in each(caller, place)]
    return tables.wanted(caller) + guessed


def _named_in(action: Action, caller: Caller, table_id: int) -> list[Want]:
    """The default prefetch: the characters that an action stands for."""
    action_type = type_of(action)
    typed = [getattr(action, name) for name in action_type.aimed]
    wants = []
    if action_type.acting:
        typed.append(acting := getattr(action, action_type.acting))
        if not (acting and acting.startswith("#")):
            wants += characters.own_characters(caller, table_id)
    return wants + [characters.wanted(each, table_id) for each in typed if each]


def _live_cards(_caller: Caller, table_id: int) -> list[Want]:
    return [keyed(live_cards.key_of(table_id))]
