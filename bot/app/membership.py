"""Noting which servers have removed the bot, for `derring purge`."""

import logging
from collections.abc import Collection

import discord
from discord.ext import commands

from bot.app.client import Derring, shard_of
from bot.engine.core.versions import Shape
from rules.model import Model
from storage import departures
from storage.database import NO_SERVER
from storage.documents import Document
from storage.errors import Busy, Unavailable
from storage.session import Session

log = logging.getLogger(__name__)


class WithoutBot(Model):
    """Servers that added only the commands. The bot is not in them, but they have not left."""

    servers: frozenset[int] = frozenset()


WITHOUT_BOT = Shape("without_bot", WithoutBot)


class Membership(commands.Cog):
    def __init__(self, bot: Derring) -> None:
        self._bot = bot
        self._noted_without_bot: set[int] = set()

    @commands.Cog.listener()
    async def on_use_without_bot(self, guild: int) -> None:
        if guild not in self._noted_without_bot:
            await self._record(back=[guild], without_bot=[guild])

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
            without_bot = await self._bot.engine.store.read(NO_SERVER, (), _without_bot)
        except (Busy, Unavailable):
            log.warning("Could not check which servers have left. The next start will")
            return
        ours = {guild for guild in known | gone if shard_of(guild, self._bot.shard_count) == shard}
        present = {guild for guild in ours if self._bot.get_guild(guild)}
        await self._record(left=ours - present - gone - without_bot, back=present & gone)

    async def _record(
        self,
        left: Collection[int] = (),
        back: Collection[int] = (),
        without_bot: Collection[int] = (),
    ) -> None:
        if not left and not back:
            return
        engine = self._bot.engine

        def record(session: Session) -> None:
            departures.record(left, back, int(engine.clock()), session)
            before = _without_bot(session)
            if (after := before.difference(left, back).union(without_bot)) != before:
                body = WITHOUT_BOT.write(WithoutBot(servers=after))
                session.put(Document(WITHOUT_BOT.kind, WITHOUT_BOT.kind, body), undoable=False)

        self._noted_without_bot.difference_update(left, back)
        self._noted_without_bot.update(without_bot)
        try:
            await engine.store.write(NO_SERVER, (), record)
        except (Busy, Unavailable):
            self._noted_without_bot.difference_update(without_bot)
            log.warning("Could not note that a server came or went. The next start will")


def _without_bot(session: Session) -> frozenset[int]:
    stored = session.get(WITHOUT_BOT.kind)
    return WITHOUT_BOT.read(stored).servers if stored else frozenset()
