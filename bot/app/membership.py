"""Noting which servers have removed the bot, for `derring purge`."""

import logging
from collections.abc import Collection
from functools import partial

import discord
from discord.ext import commands

from bot.app.client import Derring, shard_of
from storage import departures
from storage.database import NO_SERVER
from storage.errors import Busy, Unavailable

log = logging.getLogger(__name__)


class Membership(commands.Cog):
    def __init__(self, bot: Derring) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._record(left=[guild.id])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._record(back=[guild.id])

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Catch up on what happened while the bot was away. A server in an outage is present."""
        try:
            known, gone = await self._bot.engine.store.query(departures.census)
        except Unavailable:
            log.warning("Could not check which servers have left. The next start will")
            return
        ours = {guild for guild in known | gone if shard_of(guild, self._bot.shard_count) == shard}
        present = {guild for guild in ours if self._bot.get_guild(guild)}
        await self._record(left=ours - present - gone, back=present & gone)

    async def _record(self, left: Collection[int] = (), back: Collection[int] = ()) -> None:
        if not left and not back:
            return
        engine = self._bot.engine
        work = partial(departures.record, left, back, int(engine.clock()))
        try:
            await engine.store.write(NO_SERVER, (), work)
        except (Busy, Unavailable):
            log.warning("Could not note that a server came or went. The next start will")
