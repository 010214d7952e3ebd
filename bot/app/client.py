"""The bot itself: its parts, its cogs, and how it starts and stops."""

import asyncio
import contextlib
import os
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import registry
from bot.discord_io import command_sync
from bot.discord_io.autocomplete import describe_shared_options
from bot.discord_io.live_messages import EDIT_GAP_SECONDS, LiveMessages
from bot.discord_io.respond import Interaction, press_of, respond
from bot.discord_io.timers import TimerLoop
from bot.engine.dispatch import Engine
from rules.dice.source import Dice, FairDice
from storage.store import Store

if TYPE_CHECKING:
    from bot.app.metrics import Metrics

# View Channel, Send Messages, Send in Threads, Embed Links, Attach Files, Read History, Pin.
PERMISSIONS = discord.Permissions(2252074691709952)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_IDENTIFY_GAP_SECONDS = 5.0
_FINISH_SECONDS, _LAST_WORD_SECONDS = 3.5, 0.8  # on stopping: to commit, then to tell the rest


def shard_of(guild: int, shard_count: int | None) -> int:
    return (guild >> 22) % (shard_count or 1)


class Derring(commands.AutoShardedBot):
    def __init__(
        self,
        database_url: str,
        *,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        dice: Dice | None = None,
        edit_gap: float = EDIT_GAP_SECONDS,
        watch_timers: bool = False,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]
        )
        self.engine = Engine(Store(database_url), dice or FairDice(os.urandom))
        self.boards = LiveMessages(self, self.engine, edit_gap)
        self.timers = TimerLoop(self, self.engine, self.boards, self.serves)
        self._watch_timers = watch_timers
        self.metrics: Metrics | None = None
        self.answering = 0  # commands under way
        self.identify_gap = _IDENTIFY_GAP_SECONDS
        self._following: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        """Get ready before connecting, so that the very first command finds everything there."""
        await self.engine.store.open()
        await self.add_cogs()
        if self.serves(0):  # the process with shard 0 speaks for them all
            await command_sync.sync(self)
        else:
            self._following = await command_sync.follow(self)
        for guild, table_id in await self.engine.store.due():
            if self.serves(guild):
                self.boards.refresh_soon(guild, table_id)
        if self._watch_timers:
            self.timers.start()

    async def add_cogs(self) -> None:
        for cog in registry.cogs():
            await self.add_cog(cog)
        for command in self.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                describe_shared_options(command)

    def serves(self, guild: int) -> bool:
        """Whether a server is on one of this process's shards."""
        return not self.shard_ids or shard_of(guild, self.shard_count) in self.shard_ids

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if not initial:
            await asyncio.sleep(self.identify_gap)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _PRESSES:
            await respond(interaction, press_of(interaction))

    async def close(self) -> None:
        """Stop listening, and answer the commands that are under way before letting go."""
        if self._following:
            self._following.cancel()
        hanging_up = [shard.disconnect() for shard in self.shards.values()]
        await asyncio.gather(self._finish_answering(), *hanging_up, return_exceptions=True)
        await self.timers.close()
        await self.boards.close()  # any that are stale are flagged, and catch up at the next start
        await super().close()
        await self.engine.store.close()

    async def _finish_answering(self) -> None:
        await self._wait_for_answers(_FINISH_SECONDS)
        if self.answering:
            self.engine.store.give_up()
            await self._wait_for_answers(_LAST_WORD_SECONDS)

    async def _wait_for_answers(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.sleep(0.01)  # an event that has just been read has yet to be counted
                while self.answering:  # noqa: ASYNC110 - an Event would cost every command more
                    await asyncio.sleep(0.01)
