"""A member's own data."""

from discord import app_commands
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.features.privacy.actions import ConfirmErasure, ExportData, Scope


@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
class Data(commands.GroupCog):
    """What the bot holds about you."""

    @app_commands.command()
    async def export(self, interaction: Interaction, scope: Scope = "me") -> None:
        """Get a copy of everything that the bot holds about you here.

        Args:
            scope: Your own data, or with Manage Server the whole server's
        """
        await respond(interaction, ExportData(scope=scope))

    @app_commands.command(name="forget")
    async def erase(self, interaction: Interaction, scope: Scope = "me") -> None:
        """Erase everything that the bot holds about you here. It asks first.

        Args:
            scope: Your own data, or with Manage Server the whole server's
        """
        await respond(interaction, ConfirmErasure(scope=scope))


COGS = (Data,)
