"""The bot itself: its parts, its cogs, and how it starts and stops."""

import asyncio
import contextlib
import os
from functools import partial

import discord
from discord import app_commands
from discord.abc import GuildChannel

from bot.app import registry
from bot.discord_io import command_sync
from bot.discord_io.autocomplete import describe_shared_options
from bot.discord_io.client import Client
from bot.discord_io.emoji import upload
from bot.discord_io.incoming import is_open, press_of
from bot.discord_io.live_messages import EDIT_GAP_SECONDS
from bot.discord_io.posting import TimerLoop
from bot.discord_io.respond import Interaction, respond, respond_to_misfit
from bot.engine.core import tables
from bot.engine.pipeline.dispatch import Engine
from rules.dice.source import Dice, FairDice
from storage.admin import backups
from storage.store import Store

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_IDENTIFY_GAP_SECONDS = 5.0
_BACKUP_CHECK_SECONDS = 3600
_FINISH_SECONDS, _LAST_WORD_SECONDS = 3.5, 0.8  # on stopping: to commit, then to tell the rest


def shard_of(guild: int, shard_count: int | None) -> int:
    return (guild >> 22) % (shard_count or 1)


class Derring(Client):
    def __init__(
        self,
        database_url: str,
        *,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        dice: Dice | None = None,
        edit_gap: float = EDIT_GAP_SECONDS,
        commands_per_minute: int = 0,
        watch_timers: bool = False,
        use_emoji: bool = False,
    ) -> None:
        super().__init__(
            Engine(Store(database_url), dice or FairDice(os.urandom)),
            shard_count=shard_count,
            shard_ids=shard_ids,
            edit_gap=edit_gap,
            commands_per_minute=commands_per_minute,
        )
        self.tree.error(respond_to_misfit)
        self.timers = TimerLoop(self, self.serves)
        self._database_url, self._watch_timers = database_url, watch_timers
        self.identify_gap = _IDENTIFY_GAP_SECONDS
        self._use_emoji = use_emoji
        self._background: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        """Get ready before connecting, so that the very first command finds everything there."""
        await self.engine.store.open()
        await self.add_cogs()
        if self.serves(0):  # the process with shard 0 speaks for them all
            await command_sync.sync(self)
        else:
            self._background.append(await command_sync.follow(self))
        if self._use_emoji:
            keeping_up = upload.keep_up(self, uploads=self.serves(0))
            self._background.append(asyncio.create_task(keeping_up))
        for guild, table_id in await self.engine.store.due():
            if self.serves(guild):
                self.live_cards.refresh_soon(guild, table_id)
        if self._watch_timers:
            self.timers.start()
            self._background.append(asyncio.create_task(self.keep_removing_old_backups()))

    async def keep_removing_old_backups(self) -> None:
        while True:
            await asyncio.to_thread(backups.remove_expired, self._database_url, self.engine.clock())
            await asyncio.sleep(_BACKUP_CHECK_SECONDS)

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
        guild = interaction.guild_id
        if guild and self.get_guild(guild) is None and interaction.is_guild_integration():
            self.dispatch("use_without_bot", guild)
        if interaction.type in _PRESSES:
            await respond(interaction, press_of(interaction))

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.live_cards.note_channel(thread.id, reachable=True)
        self.live_cards.reach.forget(thread)

    async def on_guild_role_update(self, _before: discord.Role, after: discord.Role) -> None:
        self.live_cards.reach.note_new_permissions(after.guild.id)

    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        self.live_cards.reach.note_new_permissions(after.guild.id)
        if is_open(before):
            await self._note_if_private(after)

    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await self._note_if_private(channel)

    async def _note_if_private(self, channel: GuildChannel) -> None:
        if not is_open(channel):
            noting = partial(tables.note_private, channel=channel.id)
            await self.engine.store.write(channel.guild.id, (), noting)

    async def close(self) -> None:
        """Stop listening, and answer the commands that are under way before letting go."""
        for task in self._background:
            task.cancel()
        hanging_up = [shard.disconnect() for shard in self.shards.values()]
        await asyncio.gather(self._finish_answering(), *hanging_up, return_exceptions=True)
        await self.timers.close()
        await self.live_cards.close()  # any that are stale catch up at the next start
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
