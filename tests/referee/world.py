"""Takes steps on the real engine, and plays Discord's part: it shows replies, and edits cards."""

import contextlib
import random
from dataclasses import replace
from functools import cache, partial
from unittest import mock

from discord import app_commands

from bot.app import registry
from bot.cards.card import DELETED, Form, Select
from bot.cards.markup import plain
from bot.discord_io.apologies import apology
from bot.discord_io.autocomplete import Suggested
from bot.discord_io.live_messages import digest_of
from bot.engine.cast import naming
from bot.engine.core import handlers, timers
from bot.engine.core.actions import ACTIONS, type_of
from bot.engine.core.controls import Binder, Press
from bot.engine.core.sheets import RECENT
from bot.engine.live import live_cards, live_updates, waiting_cards
from bot.engine.live.live_cards import ROSTER, LiveCard
from bot.engine.pipeline import chores
from bot.engine.pipeline.dispatch import Engine
from rules.refusal import Refusal
from tests.referee import server
from tests.referee.server import GUILD, PLACE, START
from tests.referee.state import State
from tests.referee.steps import Restart, Suggest, Tap
from tests.referee.store import DirectStore
from tests.referee.turn import Message, Turn

_MOST_TIMERS = 200  # that fire between two steps


@cache
def suggesters():
    """Every option that has suggestions, by its command's name and its own."""
    return {
        f"{command.qualified_name} {name}": option._annotation._suggester
        for cog in registry.cogs()
        for command in cog.walk_app_commands()
        if isinstance(command, app_commands.Command)
        for name, option in command._params.items()
        if isinstance(option._annotation, Suggested)
    }


_RAN = []  # the actions whose handlers have finished: one action can run another


@contextlib.contextmanager
def noting_handlers():
    def noting(handler):
        def function(context, action):
            answer = handler.function(context, action)
            _RAN.append(type_of(action).id)
            return answer

        return handler._replace(function=function)

    noted = {action: noting(handler) for action, handler in handlers._HANDLERS.items()}
    with mock.patch.dict(handlers._HANDLERS, noted):
        yield


class World:
    """It is also the dice, which fall the same way in a step whatever came before it."""

    def __init__(self, file, seed):
        self.store, self.seed, self.at = DirectStore(file), seed, 0
        self.engine = Engine(self.store, self, lambda: START + self.at)
        self.state, self.messages, self._stale = State({}), {}, set()
        self._dice, self._rolled, self._sent = random.Random(), False, 0

    def roll(self, count, sides):
        self._rolled = True
        return [self._dice.randint(1, sides) for _ in range(count)]

    async def take(self, step):
        """Take a step and then any timers that it set off. Yield each turn as it ends."""
        self._begin(step)
        random.seed(step.at)
        async for turn in self._timers(step):
            yield turn
        if isinstance(step, Restart):
            RECENT.kept.clear()
            self.engine = Engine(self.store, self, self.engine.clock)
        elif isinstance(step, Suggest):
            yield await self._suggest(step)
        elif turn := await self._act(step):
            yield turn
        async for turn in self._timers(step):
            yield turn

    async def play(self, step, luck=0):
        """Take a step in a trial, where no timer fires. Return its turn, if it could be taken."""
        self._begin(step, luck)
        return await self._act(step)

    def _begin(self, step, luck=0):
        self.at, self._sent = step.at, 0
        self._dice.seed(f"{self.seed} {step.at} {luck}")

    @contextlib.contextmanager
    def trial(self, bodies=None):
        """Whatever is done inside is forgotten. `bodies` are put in place of those stored."""
        kept = self.state, self.messages, self.at, self._sent, self._dice.getstate()
        self.messages, stale, self._stale = dict(self.messages), self._stale, set()
        with self.store.rolled_back():
            for key, body in (bodies or {}).items():
                self.store.sql("UPDATE documents SET body = ? WHERE key = ?", (body, key))
            try:
                yield
            finally:
                self.state, self.messages, self.at, self._sent, dice = kept
                self._dice.setstate(dice)
                self._stale = stale

    async def _act(self, step):
        pressed = press = None
        if isinstance(step, Tap):
            pressed = self.messages.get(step.message)
            if not (pressed and step.label in pressed.controls):
                return None
            asked = press = _press(pressed, step)
        else:
            asked = ACTIONS[step.action].build(step.arguments)
        turn = Turn(step, step.who, (pressed or step).where, self.state, pressed=pressed)
        caller, self._rolled = server.caller(step.at, step.who, turn.where), False
        _RAN.clear()
        try:
            action = await self.engine._pressed(caller, press) if press else asked
            turn.action, turn.arguments = type_of(action).id, type_of(action).arguments(action)
            reply = await self.engine.run(caller, asked, hidden=getattr(step, "hidden", False))
        except Refusal as refusal:
            turn.refusal = plain(str(refusal))
            if press and press.fields and (button := await self.engine.keep_draft(caller, press)):
                card = replace(apology(refusal, only_looks=False)[1], controls=[button])
                self._show(turn, Binder(caller.user).card(card), turn.where, self._new_id())
            return self._ended(turn)
        turn.rolled, turn.ran = self._rolled, set(_RAN)
        await self._deliver(turn, caller, reply, press)
        return self._ended(turn)

    async def _suggest(self, step):
        turn, suggester = Turn(step, step.who, step.where, self.state), suggesters()[step.option]
        turn.action, turn.arguments = "suggest", step.filled
        caller = server.caller(step.at, step.who, step.where)
        with contextlib.suppress(Refusal, naming.Undecided):
            offered = await self.engine.look(caller, lambda c: suggester.offer(c, step.filled))
            turn.suggestions = list(map(plain, offered))
        return self._ended(turn)

    async def _timers(self, step):
        for _ in range(_MOST_TIMERS):
            due = [t for t in self.state.of_kind("timer") if t.until <= START + self.at]
            if not due:
                return
            turn, self._rolled = Turn(step, None, "story", self.state), False
            if due[0].key in (timers.WIPE, timers.REWRITE):
                turn.action = "wipe"
                await chores.wipe(self.engine, GUILD, due[0].key)
            elif fired := await self.engine.fire(GUILD, due[0].key):
                caller, reply = fired
                turn.action, turn.rolled = self.state.json(due[0].key)["action"], self._rolled
                turn.where = PLACE[caller.channel]
                await self._deliver(turn, caller, reply, None)
                _RAN.clear()
                await self.engine.follow_up(caller, reply)
                turn.ran = set(_RAN)
            yield self._ended(turn)
        raise AssertionError("the timers never stop")

    def _ended(self, turn):
        turn.written, self.store.written = self.store.written, {}
        is_erased = turn.action == "data.erase" and not turn.refusal
        if is_erased and turn.arguments["scope"] == "server":
            turn.written = {k: d._replace(body=None) for k, d in self.state.documents.items()} | (
                turn.written
            )
        self.state = turn.after = self.state.after(turn.written) if turn.written else self.state
        return turn

    async def _deliver(self, turn, caller, reply, press):
        stale = set(reply.stale)
        for number, bound in enumerate(reply.messages):
            card, message_id = bound.content, self._new_id()
            if isinstance(card, Form):
                self._show(turn, bound, turn.where, message_id)
                continue
            if card.private and not turn.who:
                continue
            where = PLACE[card.channel] if card.channel else turn.where
            if press and press.message and number == 0 and where == turn.where:
                message_id = self._update_pressed(turn, reply, press) or message_id
            self._show(turn, bound, where, message_id)
            if card.live == ROSTER:
                await self._redraw(turn, reply.table_id, always=True)
            elif card.live and not card.private:
                posted = LiveCard(
                    channel=server.PLACES[where].id,
                    message=message_id,
                    digest=digest_of(card),
                    ending=waiting_cards.ending_of(card),
                )
                adopt = (live_cards.adopt, reply.table_id, card.live, posted, caller.interaction)
                if await self.store.write(GUILD, (), partial(*adopt)):
                    stale.add(reply.table_id)
        self._stale |= stale
        if not (reply.timer_due or turn.action.startswith("data.erase")):  # redraws are paced
            for table_id in sorted(self._stale):
                await self._redraw(turn, table_id)
            self._stale = set()

    def _update_pressed(self, turn, reply, press):
        """Return the pressed message's id, if the reply takes its place."""
        card = reply.messages[0].content
        if press.is_replaced_by(card):
            return press.message
        if card.leaves_behind is DELETED:
            del self.messages[press.message]
        elif reply.pressed:
            self._edit(turn, press.message, reply.pressed.content, reply.pressed.ids)
        return None

    def _new_id(self):
        self._sent += 1
        return self.at * 1000 + self._sent

    def _show(self, turn, bound, where, message_id):
        card = bound.content
        private_to = turn.who if isinstance(card, Form) or card.private else None
        message = Message(message_id, where, private_to, card, bound.ids, turn.who, turn.rolled)
        self.messages[message_id] = message
        turn.sent.append(message)

    def _edit(self, turn, message_id, card, ids):
        if old := self.messages.get(message_id):
            self.messages[message_id] = replace(old, card=card, ids=ids)
            turn.edited.append((old, self.messages[message_id]))

    async def _redraw(self, turn, table_id, *, always=False):
        planning = partial(live_updates.plan, always=always)
        if (plan := await self.engine.look_at_table(GUILD, table_id, planning)) is None:
            return
        done = {}
        for name, card in plan.cards.items():
            posted = plan.posted.get(name)
            if name == ROSTER and card and plan.roster_channel:
                if not (posted and posted.channel == plan.roster_channel):
                    posted = LiveCard(channel=plan.roster_channel, message=self._new_id())
                    where = PLACE[posted.channel]
                    self.messages[posted.message] = Message(posted.message, where, None, card, [])
            elif name == ROSTER:
                card = None
            if posted and card and (digest := digest_of(card)) != posted.digest:
                self._edit(turn, posted.message, card, await self.engine.bind(GUILD, card))
                posted = posted.but(digest=digest)
            if (shown := posted if card and card.live else None) != plan.posted.get(name):
                done[name] = shown
        await self.store.write(GUILD, (), partial(live_updates.record, plan, done, behind=False))


def _press(message, step):
    control, custom_id = message.controls[step.label]
    if isinstance(control, Form):
        return Press(custom_id, [], step.typed, on_private=True)
    return Press(
        custom_id,
        step.typed or [],
        {},
        message=message.id,
        on_private=bool(message.private_to),
        siblings=message.ids,
        is_select=isinstance(control, Select),
    )
