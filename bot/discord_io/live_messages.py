"""Keeping live cards up to date in the background: merged, paced, and never delaying a reply."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from bot.cards.card import Card
from bot.discord_io import reach, render
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.members import MemberNames
from bot.engine.core.tables import Caller
from bot.engine.live import live_cards, live_updates, waiting_cards
from bot.engine.live.live_cards import REPLACED, ROSTER, LiveCard
from bot.engine.live.live_updates import Plan
from bot.engine.pipeline.dispatch import Engine
from storage.documents import keyed
from storage.errors import Busy, Unavailable
from storage.session import Session

_PINS_FULL = 30003

log = logging.getLogger(__name__)


class Edits:
    """One pass over a table's cards. One that fails does not stop those in other channels."""

    def __init__(
        self,
        client: discord.Client,
        engine: Engine,
        names: MemberNames,
        guild: int,
        is_unreachable: Callable[[int], bool],
    ) -> None:
        self._client, self._engine, self._guild = client, engine, guild
        self._names, self._is_unreachable = names, is_unreachable
        self.done: dict[str, LiveCard | None] = {}  # what each name is now, where that changed
        self.blocked: set[int] = set()  # channels in which a card is left out of date
        self.failures: dict[str, Exception] = {}  # by name; these may pass

    async def carry_out(self, plan: Plan, *, check_roster: bool) -> None:
        for name, card in plan.cards.items():
            posted = plan.posted.get(name)
            if posted and name == ROSTER and check_roster:  # an edit finds out if it was deleted
                posted = posted.but(digest="")
            try:
                if name == ROSTER:
                    shown = await self._show_roster(posted, card, plan.roster_channel)
                else:
                    shown = await self._show(posted, card)
            except DISCORD_FAILURES as error:
                self.failures[name] = error
                continue
            if shown != posted:
                self.done[name] = shown

    async def pin(self, roster: LiveCard) -> str:
        """Pin it, or say why Discord would not."""
        try:
            await self._message(roster).pin()
        except discord.HTTPException as error:
            if not reach.is_lasting(error):
                raise
            if error.code == _PINS_FULL:
                return "This channel has all the pins that Discord allows. Unpin something."
            if isinstance(error, discord.Forbidden):
                return "Give the bot the Pin Messages permission here."
            return "Discord does not allow a pin in this kind of channel."
        return ""

    async def take_down(self, posted: LiveCard) -> None:
        if self._is_unreachable(posted.channel):
            return
        try:
            await self._message(posted).delete()
        except discord.HTTPException as error:
            if not reach.is_lasting(error):
                raise
            log.info("An old roster in channel %s is out of reach", posted.channel)

    async def _show(self, posted: LiveCard | None, card: Card | None) -> LiveCard | None:
        """A card that is no longer live gets one last edit, if it can, and is then forgotten."""
        if posted is None or card is None:
            return None
        shown = await self._edit(posted, card)
        return shown if card.live else None

    async def _show_roster(
        self, posted: LiveCard | None, card: Card | None, channel: int | None
    ) -> LiveCard | None:
        if posted and posted.channel != channel:
            await self.take_down(posted)
            posted = None
        if card is None or channel is None:
            return None
        if posted and (edited := await self._edit(posted, card)):
            return edited
        if self._skips(channel):
            return None
        try:
            place = self._client.get_partial_messageable(channel)
            message = await place.send(**await self._draw(card))
        except discord.NotFound:  # the channel is gone
            return None
        except discord.HTTPException as error:
            self._note_refusal(error, channel)
            return None
        return LiveCard(channel=channel, message=message.id, digest=digest_of(card))

    async def _edit(self, posted: LiveCard, card: Card) -> LiveCard | None:
        """The record of the card as it then stands, or nothing if its message has been deleted."""
        digest = digest_of(card)
        if digest == posted.digest or self._skips(posted.channel):
            return posted
        try:
            await self._message(posted).edit(**await self._draw(card, edit=True))
        except discord.NotFound:
            return None
        except discord.HTTPException as error:
            self._note_refusal(error, posted.channel)
            return posted
        return posted.but(digest=digest)

    async def _draw(self, card: Card, *, edit: bool = False) -> render.Arguments:
        named = await self._names.in_controls(self._guild, card)
        return render.draw(named, await self._engine.bind(self._guild, card), edit=edit)

    def _skips(self, channel: int) -> bool:
        if self._is_unreachable(channel):
            self.blocked.add(channel)
        return channel in self.blocked

    def _note_refusal(self, error: discord.HTTPException, channel: int) -> None:
        if not reach.is_lasting(error):
            raise error
        log.info("Live cards in channel %s wait until it is next used: %s", channel, error)
        self.blocked.add(channel)

    def _message(self, posted: LiveCard) -> discord.PartialMessage:
        place = self._client.get_partial_messageable(posted.channel)
        return place.get_partial_message(posted.message)


def digest_of(card: Card) -> str:
    shown = (card.title, list(card.lines), card.footnote, card.accent, list(card.rows()))
    return hashlib.blake2b(repr(shown).encode(), digest_size=12).hexdigest()


T = TypeVar("T")

# Discord allows about three edits of old messages in six seconds in a channel.
EDIT_GAP_SECONDS = 2.5

_TRIES = 5  # at a passing fault; after that, the next change or restart tries again
_PASSING = (*DISCORD_FAILURES, Busy, Unavailable)
_DELAYED = (
    "Discord did not take it just now. The bot will try again; if no roster is pinned soon, pin it"
    " again."
)
_CANNOT_POST = "It could not be posted. Give the bot View Channel and Send Messages here."


class LiveMessages:
    def __init__(
        self, client: discord.Client, engine: Engine, member_names: MemberNames, gap: float
    ) -> None:
        self.member_names, self.reach = member_names, reach.Reach(client)
        self._client, self._engine, self._gap = client, engine, gap
        self._stale: set[int] = set()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Channels in which an edit would be refused, and whether their members have been told.
        self._unreachable: dict[int, bool] = {}

    def note_channel(self, channel: int, *, reachable: bool) -> None:
        """Take an interaction's word for it. Using an archived thread also reopens it."""
        if reachable:
            self._unreachable.pop(channel, None)
        else:
            self._unreachable.setdefault(channel, False)

    def is_news(self, channel: int) -> bool:
        """Whether this is the first time of telling a channel that it is unreachable."""
        told, self._unreachable[channel] = self._unreachable.get(channel), True
        return not told

    def refresh_soon(self, guild: int, table_id: int) -> None:
        self._stale.add(table_id)
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._follow(guild, table_id))

    async def adopt(self, caller: Caller, table_id: int, card: Card, message: int) -> None:
        """Make a message that was just sent the live one of its name."""
        posted = LiveCard(
            channel=caller.channel,
            message=message,
            digest=digest_of(card),
            ending=waiting_cards.ending_of(card),
        )
        work = partial(live_cards.adopt, table_id, card.live, posted, caller.interaction)
        if await self._write(caller.guild, table_id, work):
            self.refresh_soon(caller.guild, table_id)

    async def pin_roster(self, guild: int, table_id: int, no_pin: str) -> str:
        """Post the roster now, and pin it unless `no_pin` says why not. Give any cure needed."""
        edits = self._edits(guild)
        try:
            async with self._lock(table_id):
                plan = await self._plan(guild, table_id, always=True)
                if plan is None or plan.roster_channel is None:
                    return ""
                await edits.carry_out(plan, check_roster=True)
                roster = await self._record(guild, plan, edits)
                if ROSTER in edits.failures:
                    raise edits.failures[ROSTER]
                if roster is None or plan.roster_channel in edits.blocked:
                    return _CANNOT_POST
                trouble = no_pin or await edits.pin(roster)
        except _PASSING as error:
            log.info("The roster of table %s must wait: %r", table_id, error)
            return _DELAYED
        return f"It is up, and will update. {trouble}" if trouble else ""

    async def behind_in(
        self, guild: int, table_id: int, channel: int
    ) -> list[tuple[Card, list[str]]] | None:
        """The cards of play that are out of date in a channel; nothing, if it has no live card."""
        plan = await self._plan(guild, table_id, always=True)
        here = {n: p for n, p in plan.posted.items() if p.channel == channel} if plan else {}
        if not (plan and here):
            return None
        behind = []
        for name, posted in here.items():
            card = plan.cards.get(name)
            is_play = not (name == ROSTER or name.startswith(REPLACED) or posted.ending)
            if is_play and card and digest_of(card) != posted.digest:
                behind.append((card, await self._engine.bind(guild, card)))
        return behind

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _follow(self, guild: int, table_id: int) -> None:
        failures = 0
        try:
            while table_id in self._stale and failures < _TRIES:
                self._stale.discard(table_id)
                try:
                    async with self._lock(table_id):
                        pause, failures = await self._refresh(guild, table_id), 0
                except _PASSING as error:
                    log.info("The live cards of table %s must wait: %r", table_id, error)
                    self._stale.add(table_id)
                    pause, failures = 2**failures, failures + 1
                await asyncio.sleep(self._gap * max(pause, 1))
        except Exception:
            log.exception("The live cards of table %s could not be drawn", table_id)
        finally:
            del self._tasks[table_id]

    async def _refresh(self, guild: int, table_id: int) -> int:
        """Bring a table's cards up to date, and count those that it touched."""
        if (plan := await self._plan(guild, table_id, always=False)) is None:
            return 0
        edits = self._edits(guild)
        await edits.carry_out(plan, check_roster=False)
        roster, was = await self._record(guild, plan, edits), plan.posted.get(ROSTER)
        is_ours = roster is not None and roster == edits.done.get(ROSTER)
        if roster and is_ours and not (was and was.message == roster.message):
            await edits.pin(roster)
        if edits.failures:
            raise next(iter(edits.failures.values()))
        return len(edits.done)

    async def _record(self, guild: int, plan: Plan, edits: Edits) -> LiveCard | None:
        """Store what was done, and give the roster. Of two processes' rosters, the first stays."""
        for channel in edits.blocked:
            self.note_channel(channel, reachable=False)
        behind = bool(edits.failures or edits.blocked)
        work = partial(live_updates.record, plan, edits.done, behind=behind)
        roster = (await self._write(guild, plan.table_id, work)).get(ROSTER)
        ours = edits.done.get(ROSTER)
        if ours and not (roster and roster.message == ours.message):
            await edits.take_down(ours)
        return roster

    def _edits(self, guild: int) -> Edits:
        def is_unreachable(channel: int) -> bool:
            obstacle = self.reach.obstacle(guild, channel, to_post=False)
            return channel in self._unreachable or bool(obstacle)

        return Edits(self._client, self._engine, self.member_names, guild, is_unreachable)

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _plan(self, guild: int, table_id: int, *, always: bool) -> Plan | None:
        work = partial(live_updates.plan, always=always)
        return await self._engine.look_at_table(guild, table_id, work)

    async def _write(self, guild: int, table_id: int, work: Callable[[Session], T]) -> T:
        return await self._engine.store.write(guild, [keyed(live_cards.key_of(table_id))], work)
