"""Keeping boards up to date in the background: merged, paced, and never delaying a reply."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.cards.card import Card
from bot.discord_io import render
from bot.engine import controls, live_cards
from bot.engine.context import Context
from bot.engine.dispatch import Engine
from bot.engine.live_cards import ROSTER, LiveCard, LiveCards
from bot.engine.tables import Caller
from storage.documents import Document, keyed
from storage.errors import Busy, Unavailable
from storage.session import Session

T = TypeVar("T")

# Discord allows about three edits of old messages in six seconds in a channel.
EDIT_GAP_SECONDS = 2.5

_TRIES = 5  # at a passing fault; after that, the next change or restart tries again
_PIN_CAP = 30003
_PASSING = (discord.HTTPException, aiohttp.ClientError, OSError, Busy, Unavailable)
_DELAYED = (
    "Discord did not take the roster just now. The bot will try again; if no roster is pinned"
    " soon, pin it again."
)
_CANNOT_POST = (
    "The roster could not be posted. Give the bot View Channel and Send Messages here, then pin"
    " it again."
)
_CANNOT_PIN = (
    "The roster is up and will update, but is not pinned. Give the bot the Pin Messages permission"
    " here, then pin it again."
)
_PINS_FULL = (
    "The roster is up and will update, but this channel has all the pins that Discord allows."
    " Unpin something, then pin it again."
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Plan:
    """What a table has posted, and what it should show."""

    revision: int
    posted: Mapping[str, LiveCard]
    cards: Mapping[str, Card]
    roster_channel: int | None


class _Refreshed(NamedTuple):
    touched: int = 0  # messages
    trouble: str = ""  # why the roster is not pinned


class LiveMessages:
    def __init__(self, client: discord.Client, engine: Engine, gap: float) -> None:
        self._client, self._engine, self._gap = client, engine, gap
        self._stale: set[int] = set()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def refresh_soon(self, guild: int, table_id: int) -> None:
        self._stale.add(table_id)
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._follow(guild, table_id))

    async def pin_roster(self, guild: int, table_id: int) -> str:
        """Post and pin the roster now. If that falls short, say what the GM can do about it."""
        try:
            async with self._lock(table_id):
                return (await self._refresh(guild, table_id, pinning=True)).trouble
        except discord.Forbidden:
            return _CANNOT_POST
        except _PASSING as error:
            log.info("The roster of table %s must wait: %r", table_id, error)
            return _DELAYED

    async def adopt(self, caller: Caller, table_id: int, card: Card, message: int) -> None:
        """Make a message that was just sent the live one of its name."""
        board = LiveCard(channel=caller.channel, message=message, digest=_digest(card))
        work = partial(live_cards.adopt, table_id, card.live, board, caller.interaction)
        if await self._write(caller.guild, table_id, work):
            self.refresh_soon(caller.guild, table_id)

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def _lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _follow(self, guild: int, table_id: int) -> None:
        failures = 0
        try:
            while table_id in self._stale and failures < _TRIES:
                self._stale.discard(table_id)
                try:
                    async with self._lock(table_id):
                        pause, failures = (await self._refresh(guild, table_id)).touched, 0
                except _PASSING as e:
                    log.info("The boards of table %s must wait: %r", table_id, e)
                    # Retrying a refusal, such as an archived thread's, risks a ban by Discord.
                    if not 400 <= getattr(e, "status", 0) < 429:
                        self._stale.add(table_id)
                    failures += 1
                    pause = 2 ** (failures - 1)
                await asyncio.sleep(self._gap * max(pause, 1))
        except Exception:
            log.exception("The boards of table %s could not be drawn", table_id)
        finally:
            del self._tasks[table_id]

    async def _refresh(self, guild: int, table_id: int, *, pinning: bool = False) -> _Refreshed:
        """Bring a table's boards up to date. A roster is pinned when asked for, or newly posted."""
        plan = await self._plan(guild, table_id, always=pinning)
        if plan is None:
            return _Refreshed()
        done: dict[str, LiveCard | None] = {}
        failure = None
        for name in dict.fromkeys([*plan.cards, *plan.posted]):
            board, card = plan.posted.get(name), plan.cards.get(name)
            try:
                if name == ROSTER:
                    if board and pinning:  # an edit finds out whether it has been deleted
                        board = board.but(digest="")
                    shown = await self._show_roster(guild, board, card, plan.roster_channel)
                else:
                    shown = await self._edit(guild, board, card) if board and card else None
                    shown = shown if card and card.live else None
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                failure = error  # the table's other boards may be in other channels
                continue
            if shown != board:
                done[name] = shown
        await self._write(guild, table_id, partial(_record, table_id, plan, done, bool(failure)))
        was, now, trouble = plan.posted.get(ROSTER), done.get(ROSTER), ""
        if now and (pinning or not was or was.message != now.message):
            trouble = await self._pin(now)
        if failure:
            raise failure
        return _Refreshed(len(done), trouble)

    async def _show_roster(
        self, guild: int, board: LiveCard | None, card: Card | None, channel: int | None
    ) -> LiveCard | None:
        if board and board.channel != channel:
            await self._take_down(board)
            board = None
        if card is None or channel is None:
            return None
        if board and (edited := await self._edit(guild, board, card)):
            return edited
        try:
            place = self._client.get_partial_messageable(channel)
            message = await place.send(**await self._draw(guild, card, edit=False))
        except discord.NotFound:  # the channel is gone
            return None
        return LiveCard(channel=channel, message=message.id, digest=_digest(card))

    async def _edit(self, guild: int, board: LiveCard, card: Card) -> LiveCard | None:
        """The board once it shows the card, or nothing if its message has been deleted."""
        digest = _digest(card)
        if digest != board.digest:
            try:
                await self._message(board).edit(**await self._draw(guild, card, edit=True))
            except discord.NotFound:
                return None
        return board.but(digest=digest)

    async def _pin(self, board: LiveCard) -> str:
        try:
            await self._message(board).pin()
        except discord.Forbidden:
            return _CANNOT_PIN
        except discord.HTTPException as error:
            if error.code != _PIN_CAP:
                raise
            return _PINS_FULL
        return ""

    async def _take_down(self, board: LiveCard) -> None:
        try:
            await self._message(board).delete()
        except (discord.NotFound, discord.Forbidden):
            log.info("An old roster in channel %s is out of reach", board.channel)

    def _message(self, board: LiveCard) -> discord.PartialMessage:
        place = self._client.get_partial_messageable(board.channel)
        return place.get_partial_message(board.message)

    async def _draw(self, guild: int, card: Card, *, edit: bool) -> render.Json:
        overflow: list[Document] = []
        message = controls.bind(card, 0, overflow, hidden=False)
        await self._engine.keep(guild, overflow)
        return render.draw(card, message.ids, edit=edit)

    async def _plan(self, guild: int, table_id: int, *, always: bool) -> _Plan | None:
        return await self._engine.look_at_table(guild, table_id, partial(_plan, always=always))

    async def _write(self, guild: int, table_id: int, work: Callable[[Session], T]) -> T:
        return await self._engine.store.write(guild, [keyed(live_cards.key_of(table_id))], work)


def _plan(context: Context, *, always: bool) -> _Plan | None:
    """Nothing, if no change has come since the boards were last drawn."""
    stored = context.session.before(live_cards.key_of(context.table_id))
    if not (stored.due or always):
        return None
    posted = live_cards.read(context.session, context.table_id).posted
    names = dict.fromkeys([*posted, ROSTER])
    cards = {name: card for name in names if (card := live_cards.draw(context, name))}
    return _Plan(stored.revision, posted, cards, context.table.roster)


def _record(
    table_id: int, plan: _Plan, done: Mapping[str, LiveCard | None], failed: bool, session: Session
) -> None:
    """Note what is posted now. The table stays due if it has changed since the plan."""
    now = live_cards.read(session, table_id).posted
    # A card that was adopted meanwhile keeps its place.
    posted = now | {
        name: new for name, new in done.items() if now.get(name) == plan.posted.get(name)
    }
    due = failed or session.before(live_cards.key_of(table_id)).revision != plan.revision
    kept = LiveCards(posted={name: board for name, board in posted.items() if board})
    if kept.posted or due:
        live_cards.write(session, table_id, kept, due=due)
    else:  # so that changes at this table stop waking the keeper
        session.delete(live_cards.key_of(table_id), undoable=False)


def _digest(card: Card) -> str:
    shown = (card.text, card.footnote, card.accent, list(card.rows()))
    return hashlib.blake2b(repr(shown).encode(), digest_size=12).hexdigest()
