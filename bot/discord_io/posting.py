"""Posting cards that answer no interaction, and the loop that fires timers and posts theirs."""

import asyncio
import contextlib
import hashlib
import logging
from collections.abc import Callable
from functools import partial

from bot.cards.card import Card
from bot.discord_io import render
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.client import Client
from bot.engine.core import timers
from bot.engine.core.controls import Message
from bot.engine.core.tables import Caller
from bot.engine.live import failed_posts
from bot.engine.pipeline import chores
from bot.engine.pipeline.dispatch import Engine
from bot.engine.pipeline.replies import Reply
from storage import expiry
from storage.database import NO_SERVER
from storage.errors import Busy, Redelivered, Unavailable

log = logging.getLogger(__name__)


async def post(client: Client, where: Caller, reply: Reply, message: Message) -> str:
    """Send a reply's card to a channel, unless it is private. Return the cure if that fails.

    A failure is also kept, to tell the GM at their next command.
    """
    card, live = message.content, client.live_cards
    if not isinstance(card, Card) or card.private:
        return ""
    cure = live.reach.obstacle(where.guild, where.channel)
    with contextlib.suppress(Busy, Unavailable):
        cure = cure or await _send(client, where, reply, card, message.ids)
        await _note_outcome(client.engine, where, reply, cure)
    return cure


async def _send(client: Client, where: Caller, reply: Reply, card: Card, ids: list[str]) -> str:
    live, place = client.live_cards, client.get_partial_messageable(where.channel)
    try:
        named = await live.member_names.in_controls(where.guild, card)
        drawn = render.draw(named, ids)
        if reply.posting_key and card is reply.messages[-1].content:
            key = f"{where.channel} {reply.posting_key}".encode()
            drawn["nonce"] = hashlib.blake2b(key, digest_size=12).hexdigest()
        sent = await place.send(**drawn)
    except DISCORD_FAILURES as error:
        log.warning("A card could not be posted in channel %s: %r", where.channel, error)
        return live.reach.note_failure(where.guild, where.channel, error)
    link_entry(client.engine, where, reply, sent.id)
    if card.live:
        await live.adopt(where, reply.table_id, card, sent.id)
    return ""


async def _note_outcome(engine: Engine, where: Caller, reply: Reply, cure: str) -> None:
    store, table_id, channel = engine.store, reply.table_id, where.channel
    if cure:
        told = reply.by_gm and channel == reply.redirected_to  # by this very command
        noting = partial(failed_posts.note, table_id=table_id, cures={channel: cure}, told=told)
        await store.write(where.guild, (), noting)
        return
    failed = await store.read(where.guild, (), partial(failed_posts.read, table_id=table_id))
    if channel in failed.cures:
        forgetting = partial(failed_posts.forget, table_id=table_id, channel=channel)
        await store.write(where.guild, (), forgetting)


def link_entry(engine: Engine, where: Caller, reply: Reply, message: int | None) -> None:
    """Have a reply's entry link to the first public message that it gets in its channel."""
    if message and reply.logged_in == where.channel:
        engine.store.note_message(where.interaction, message)
        reply.logged_in = None


POLL_SECONDS = 5.0


class TimerLoop:
    def __init__(self, client: Client, serves: Callable[[int], bool]) -> None:
        self._client, self._engine, self._serves = client, client.engine, serves
        self._watching: asyncio.Task[None] | None = None
        self._running: asyncio.Task[None] | None = None
        self._again = False
        client.engine.on_timer_due = self.run_soon

    def start(self) -> None:
        """Watch the clock from now on. Until then, only timers that are set for at once fire."""
        self._watching = asyncio.create_task(self._watch())

    def run_soon(self) -> asyncio.Task[None]:
        """Fire whatever is due, in a task that ends when nothing is."""
        self._again = True
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run())
        return self._running

    async def close(self) -> None:
        tasks = [task for task in (self._watching, self._running) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _watch(self) -> None:
        pruning = False
        while True:
            pruning = pruning or await chores.start_pruning(self._engine)
            await self.run_soon()
            await asyncio.sleep(POLL_SECONDS)

    async def _run(self) -> None:
        try:
            while self._again:
                self._again = False
                listing = partial(expiry.due_timers, now=int(self._engine.clock()))
                for guild, key in await self._engine.store.read(NO_SERVER, (), listing):
                    if guild == NO_SERVER or self._serves(guild):
                        await self._fire(guild, key)
                        self._again = True
        except (Busy, Unavailable, Redelivered):
            log.debug("Timers must wait for the database")

    async def _fire(self, guild: int, key: str) -> None:
        try:
            if key == timers.PRUNE:
                await chores.prune(self._engine)
            elif key in (timers.WIPE, timers.REWRITE):
                await chores.wipe(self._engine, guild, key)
            else:
                await self._run_action(guild, key)
        except (Busy, Unavailable, Redelivered):
            raise
        except Exception:
            log.exception("A timer in server %s failed, and will be tried again later", guild)
            await chores.postpone(self._engine, guild, key)

    async def _run_action(self, guild: int, key: str) -> None:
        if not (fired := await self._engine.fire(guild, key)):
            return
        caller, reply = fired
        cures = []
        for message in reply.messages:
            card = message.content
            channel = card.channel if isinstance(card, Card) else None
            where = Caller(caller.interaction, guild, channel or caller.channel, user=0)
            cures.append(await post(self._client, where, reply, message))
        for table_id in reply.stale:
            self._client.live_cards.refresh_soon(guild, table_id)
        if not any(cures):
            await self._engine.follow_up(caller, reply)
        await self._client.departures.check_pinged(caller, reply)
