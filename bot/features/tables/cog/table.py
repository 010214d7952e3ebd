"""/table."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.incoming import channel_facts
from bot.discord_io.respond import Interaction, respond
from bot.features.safety.actions import ShowLines
from bot.features.tables import autocomplete
from bot.features.tables.actions import LinkChannel, ShowTable, UnlinkChannel
from bot.features.todo.actions import SetReminders, ShowReminders
from rules.refusal import Refusal

Place = AppCommandChannel | AppCommandThread  # a thread can be a table's first channel
Span = Transform[str, Suggested(autocomplete.REMINDER_SPANS)]


class Table(commands.GroupCog):
    """One table in several channels, its reminders, and its lines and veils."""

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Show this table's GMs and channels. A GM can bring on NPCs here, or fetch some."""
        await respond(interaction, ShowTable())

    @app_commands.command()
    async def link(
        self, interaction: Interaction, channel: Place, prep: bool | None = None
    ) -> None:
        """GM: make another channel, and its threads, part of this table.

        Args:
            channel: The channel that joins this table
            prep: It is for the GM alone: its NPCs are offstage, and hidden rolls are copied there
        """
        await respond(interaction, _linking(interaction, channel, prep=prep))

    @app_commands.command()
    async def unlink(self, interaction: Interaction, channel: Place) -> None:
        """GM: make a channel a table of its own again. The party and NPCs stay with this one.

        Args:
            channel: The channel that leaves this table
        """
        await respond(interaction, UnlinkChannel(channel=channel.id))

    @app_commands.command()
    async def lines(self, interaction: Interaction) -> None:
        """Show what this table leaves out or keeps off screen. Anyone can add to it, unnamed."""
        await respond(interaction, ShowLines())

    @app_commands.command()
    async def reminders(
        self, interaction: Interaction, after: Span | None = None, skip_after: Span | None = None
    ) -> None:
        """Show this table's reminders, or mute yours. The GM can set them.

        Args:
            after: Ping whoever has been awaited this long: 24h, 2 days, or off
            skip_after: Go on without whoever has been awaited this long in all, or off
        """
        setting = SetReminders(after=after, skip_after=skip_after)
        await respond(interaction, setting if after or skip_after else ShowReminders())


async def _linking(interaction: Interaction, chosen: Place, *, prep: bool | None) -> LinkChannel:
    if isinstance(chosen, AppCommandThread):
        raise Refusal("A thread comes with its channel. Link that.")
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    known = guild.get_channel(chosen.id) if guild else None
    if guild and known is None:
        raise Refusal("That channel is not in this server.")
    if chosen.type is discord.ChannelType.category:
        raise Refusal("That is a category. Link each of its channels.")
    if not chosen.permissions.view_channel:
        raise Refusal("You cannot view that channel.")
    facts = channel_facts(interaction, chosen.id, chosen.permissions)
    return LinkChannel(channel=chosen.id, prep=prep, asked_at=None, **facts)
