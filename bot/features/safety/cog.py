"""/pause. `/table lines` is declared with the rest of `/table`, in the tables feature."""

from discord import app_commands
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.features.safety.actions import Pause


class Safety(commands.Cog):
    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Ask the table to stop, like an X-card. Nobody sees who asked, and no reason is owed."""
        await respond(interaction, Pause())


COGS = (Safety,)
