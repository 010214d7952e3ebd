"""Running an action: load, handle, announce, commit."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.cards.card import Action, Button, Card
from bot.engine.cast import away, characters, permissions, played
from bot.engine.core import controls, tables, timers
from bot.engine.core.actions import ActionType, type_of
from bot.engine.core.anonymity import Anonymous
from bot.engine.core.context import Context, settled
from bot.engine.core.controls import Binder, Press
from bot.engine.core.handlers import Prefetch, handler_of, run
from bot.engine.core.tables import Caller
from bot.engine.live import failed_posts, live_cards, repeats, waits
from bot.engine.pipeline import forms, replies
from bot.engine.pipeline.replies import Reply
from bot.engine.play import places
from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.text import printable
from storage.documents import Document, Want, keyed
from storage.session import Session
from storage.store import Store

T = TypeVar("T")

_MOST_LINKS_REMEMBERED = 50_000


class Engine:
    def __init__(self, store: Store, dice: Dice, clock: Callable[[], float] = time.time) -> None:
        self.store, self.dice, self.clock = store, dice, clock
        self.on_timer_due: Callable[[], object] = lambda: None  # a command set one for at once
        self._slow_work: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by member
        self._linked_to: dict[int, int] = {}  # tables by channel; a wrong one costs only a query

    async def run(self, caller: Caller, asked: Action | Press, *, hidden: bool = False) -> Reply:
        """Carry out a command or a press. An illegal one raises `Refusal`."""
        if isinstance(asked, Press):
            press, hidden = asked, asked.control.hidden
            action = await self._pressed(caller, asked)
        else:
            press, action = None, asked
        action_type, handler = type_of(action), handler_of(type(action))
        action, prefetch = (
            _printable(action, action_type),
            [*handler.prefetch, failed_posts.prefetch],
        )
        if action_type.acting or action_type.aimed:
            prefetch.append(partial(_named_in, action, action_type))
        if handler.read_only:
            look = partial(replies.look, action, press, hidden=hidden)
            return await self._read(caller, prefetch, look, hidden=hidden)
        prefetch += [_live_cards, away.prefetch]
        if press and "during" in action_type.names:  # a scene's card, which may have been waiting
            prefetch.append(waits.prefetch)
        wants = self._wants(caller, prefetch)
        if press:
            wants += repeats.wanted(press, caller.user)
        act = partial(replies.act, action, press, hidden=hidden)
        work = partial(self._at_table, caller, prefetch, act)
        reply = await self.store.write(caller.guild, wants, work, caller.interaction)
        if reply.timer_due:
            self.on_timer_due()
        return reply

    async def fire(self, guild: int, key: str) -> tuple[Caller, Reply] | None:
        """Run a timer's action, unless it was refused or another process has got there first."""
        interaction = timers.new_interaction(self.clock())
        return await self.store.write(guild, [keyed(key)], partial(self._fire, key), interaction)

    async def run_unasked(self, near: Caller, table_id: int, action: Action) -> Reply:
        """Run an action at once as a timer would, for nobody, in that caller's channel."""
        nobody = Caller(timers.new_interaction(self.clock()), near.guild, near.channel, user=0)

        def work(session: Session) -> Reply:
            context = Context(session, nobody, self.dice, int(self.clock()), table_id)
            return replies.act(action, None, context, hidden=False)

        return await self.store.write(near.guild, (), work, nobody.interaction)

    async def follow_up(self, caller: Caller, reply: Reply) -> None:
        """Run what a timer left to be done once its cards were posted, if it left anything."""
        if (action := reply.once_posted) is None:
            return

        def work(session: Session) -> None:
            context = Context(session, caller, self.dice, int(self.clock()), reply.table_id)
            run(context, action)

        await self.store.write(caller.guild, (), work)

    async def look(
        self, caller: Caller, work: Callable[[Context], T], prefetch: Sequence[Prefetch] = ()
    ) -> T:
        """Return what `work` reads with a context, for anything but a reply: suggestions, say."""
        reading = partial(self._at_table, caller, prefetch, work)
        return await self.store.read(caller.guild, self._wants(caller, prefetch), reading)

    async def look_at_table(self, guild: int, table_id: int, work: Callable[[Context], T]) -> T:
        """Read a table as a stranger to it, for its live cards."""
        nobody = Caller(interaction=0, guild=guild, channel=table_id, user=0)

        def reading(session: Session) -> T:
            return work(Context(session, nobody, self.dice, int(self.clock()), table_id))

        wants = self._wants(
            nobody, [_live_cards, characters.whole_table, waits.prefetch, away.prefetch]
        )
        return await self.store.read(guild, wants, reading)

    async def bind(self, guild: int, card: Card) -> list[str]:
        """Return ids for the controls on a card that is not a reply, such as a live card."""
        binder = Binder(user=0)
        ids = binder.card(card).ids
        await self._keep(guild, binder.overflow)
        return ids

    async def _keep(self, guild: int, overflow: list[Document]) -> None:
        """Store the actions of controls that were made outside the writer."""
        if overflow:
            work = partial(controls.keep, overflow=overflow, now=int(self.clock()))
            await self.store.write(guild, (), work)

    async def keep_draft(self, caller: Caller, press: Press) -> Button | None:
        """Store the text of a refused form, and give the button that opens it again."""
        if isinstance(await self._pressed(caller, press), Anonymous):  # a draft has an owner
            return None
        work = partial(self._at_table, caller, (), partial(forms.keep_draft, press))
        return await self.store.write(caller.guild, tables.wanted(caller), work)

    def _fire(self, key: str, session: Session) -> tuple[Caller, Reply] | None:
        stored, now, fired = session.before(key), int(self.clock()), None
        if not timers.is_due(stored, now):
            return None
        timer = timers.SHAPE.read(stored)
        context = Context(session, timer.caller(session), self.dice, now, timer.table_id)
        try:
            fired = context.caller, replies.act(timer.build(), None, context, hidden=False)
        except Refusal:
            context.rewind()
        if key not in session.changed:
            session.delete(key, undoable=False)
        return fired

    async def _pressed(self, caller: Caller, press: Press) -> Action:
        if key := press.control.stored_as:
            return press.action(await self.store.read(caller.guild, (), lambda s: s.get(key)))
        return press.action()

    async def _read(
        self,
        caller: Caller,
        prefetch: Sequence[Prefetch],
        work: Callable[[Context], Reply],
        *,
        hidden: bool,
    ) -> Reply:
        reply = await self.look(caller, work, prefetch)
        if reply.heavy:
            async with self._slow_work.setdefault(caller.user, asyncio.Lock()):
                gather = reply.heavy.gather
                while gather:
                    if not await self.look(caller, gather):
                        break
                card = await asyncio.to_thread(reply.heavy.work)
            binder = Binder(caller.user, hidden=hidden)
            reply = replies.card_reply(card.flattened(), binder, reply.table_id)
        await self._keep(caller.guild, reply.overflow)
        return reply

    def _wants(self, caller: Caller, prefetch: Sequence[Prefetch]) -> list[Want]:
        """What to load first, on the guess that the channel's table is what it was last time."""
        wants, guesses = tables.wanted(caller), caller.places
        if linked_to := self._linked_to.get(caller.channel):
            wants.append(keyed(tables.key_of(linked_to)))
            guesses = (linked_to,)
        for guess in guesses:
            for each in prefetch:
                wants += each(caller, guess)
        return wants

    def _remember_link(self, caller: Caller, table_id: int) -> None:
        if table_id in caller.places:
            self._linked_to.pop(caller.channel, None)
            return
        if len(self._linked_to) >= _MOST_LINKS_REMEMBERED:
            self._linked_to.clear()
        self._linked_to[caller.channel] = table_id

    def _at_table(
        self,
        caller: Caller,
        prefetch: Sequence[Prefetch],
        work: Callable[[Context], T],
        session: Session,
    ) -> T:
        caller = places.judging_hidden_channels(caller, session)

        def context_at(table_id: int | None) -> Context:
            context = Context(session, caller, self.dice, int(self.clock()), table_id)
            permissions.require_admitted(context)
            self._remember_link(caller, context.here)
            if (table_id := context.table_id) not in caller.places:
                wants = [want for each in prefetch for want in each(caller, table_id)]
                session.load([keyed(tables.key_of(table_id)), *wants])
            return context

        return settled(context_at, work)


def _printable(action: Action, action_type: ActionType) -> Action:
    """The action without control codes in its text, which would otherwise pass for markup."""
    for name in action_type.names:
        value = getattr(action, name)
        if type(value) is str and not value.isprintable():
            action = replace(action, **{name: printable(value)})
    return action


def _named_in(action: Action, action_type: ActionType, caller: Caller, table_id: int) -> list[Want]:
    """The default prefetch: the characters that an action stands for."""
    acting = getattr(action, action_type.acting) if action_type.acting else None
    wants = [characters.wanted(acting, table_id)] if acting else []
    if acting and acting.startswith("#"):
        wants += played.PLAYED.prefetch(caller, table_id)
    elif action_type.acting:
        wants += characters.own_characters(caller, table_id)
    if action_type.aimed:
        aimed = [getattr(action, name) for name in action_type.aimed]
        wants += [characters.wanted(typed, table_id) for typed in aimed if typed]
    return wants


def _live_cards(_caller: Caller, table_id: int) -> list[Want]:
    return [keyed(live_cards.key_of(table_id))]
