"""/roster."""

from discord import app_commands
from discord.ext import commands

from bot.discord_io.autocomplete import Target
from bot.discord_io.respond import Interaction, respond
from bot.features.roster.actions import PinRoster, RemoveFromTable, ShowRoster, UnpinRoster


class Roster(commands.GroupCog):
    """The party at a glance."""

    @app_commands.command()
    async def pin(self, interaction: Interaction) -> None:
        """GM: post and pin a roster that updates by itself."""
        await respond(interaction, PinRoster())

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the party as it is now."""
        await respond(interaction, ShowRoster())

    @app_commands.command()
    async def unpin(self, interaction: Interaction) -> None:
        """GM: take the pinned roster down."""
        await respond(interaction, UnpinRoster())

    @app_commands.command()
    async def remove(self, interaction: Interaction, character: Target) -> None:
        """GM: take a character from this table, and out of any fight. Its sheet is kept.

        Args:
            character: Which character or NPC
        """
        await respond(interaction, RemoveFromTable(target=character))


COGS = (Roster,)
