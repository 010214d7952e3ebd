"""The connection to Discord, with the parts that answering an interaction needs."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.allowance import SUGGESTIONS_PER_COMMAND, Allowance
from bot.discord_io.deadlines import Deadlines, Lateness
from bot.discord_io.departures import Departures
from bot.discord_io.live_messages import LiveMessages
from bot.discord_io.members import MemberNames
from bot.engine.pipeline.dispatch import Engine

Observer = Callable[[str, str, float], None]  # of an action's id, how it ended, and its seconds


class Client(commands.AutoShardedBot):
    def __init__(
        self,
        engine: Engine,
        *,
        shard_count: int | None,
        shard_ids: list[int] | None,
        edit_gap: float,
        commands_per_minute: int,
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
        self.engine, self.lateness, self.deadlines = engine, Lateness(), Deadlines()
        self.member_names = MemberNames(self)
        self.live_cards = LiveMessages(self, engine, self.member_names, edit_gap)
        self.departures = Departures(self, engine, self.live_cards)
        self.command_allowance = Allowance(commands_per_minute)
        self.suggestion_allowance = Allowance(commands_per_minute * SUGGESTIONS_PER_COMMAND)
        self.observer: Observer | None = None
        self.answering = 0  # commands under way
