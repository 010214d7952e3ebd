"""Noticing that a member has left the server.

Discord tells a bot that only with a privileged intent. So the bot asks about a member just after a
card has pinged them, unless it has heard from them or asked about them lately.
"""

import asyncio
import contextlib

import discord

from bot.cards.card import Card
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.live_messages import LiveMessages
from bot.discord_io.members import KEPT_SECONDS, is_unknown_member
from bot.engine.cast.away import NoteLeft
from bot.engine.core.tables import Caller
from bot.engine.pipeline.dispatch import Engine
from bot.engine.pipeline.replies import Reply
from storage.errors import Busy, Unavailable

_MOST_AT_ONCE, _MOST_REMEMBERED = 10, 50_000


class Departures:
    def __init__(self, client: discord.Client, engine: Engine, live_cards: LiveMessages) -> None:
        self._client, self._engine, self._live_cards = client, engine, live_cards
        self._known_until: dict[tuple[int, int], float] = {}  # by server and member

    def note_present(self, guild: int, user: int) -> None:
        if len(self._known_until) >= _MOST_REMEMBERED:
            self._known_until.clear()
        self._known_until[guild, user] = self._engine.clock() + KEPT_SECONDS

    async def check_pinged(self, caller: Caller, reply: Reply) -> None:
        """Mark as away whoever this reply pinged in vain."""
        guild, now = caller.guild, self._engine.clock()
        cards = [each.content for each in reply.messages if isinstance(each.content, Card)]
        pinged = {user for card in cards for user in card.ping}
        unsure = [user for user in pinged if self._known_until.get((guild, user), 0) <= now]
        if unsure and self._client.get_guild(guild):
            checks = (self._check(caller, reply.table_id, user) for user in unsure[:_MOST_AT_ONCE])
            await asyncio.gather(*checks)

    async def _check(self, caller: Caller, table_id: int, user: int) -> None:
        self.note_present(caller.guild, user)
        try:
            await self._client.http.get_member(caller.guild, user)
        except DISCORD_FAILURES as error:
            if is_unknown_member(error):
                with contextlib.suppress(Busy, Unavailable):
                    noted = await self._engine.run_unasked(caller, table_id, NoteLeft(user=user))
                    for stale in noted.stale:
                        self._live_cards.refresh_soon(caller.guild, stale)
