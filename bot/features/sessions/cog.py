"""/session."""

from discord import app_commands
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.features.sessions.actions import ChooseEnding, StartSession


class Session(commands.GroupCog):
    """Begin and end a night's play."""

    @app_commands.command()
    async def start(self, interaction: Interaction, title: str | None = None) -> None:
        """GM: begin a session, with last time's summary and the refills that fit.

        Args:
            title: What to call it
        """
        await respond(interaction, StartSession(title=title or ""))

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the session, with XP, advancement, refills and a summary."""
        await respond(interaction, ChooseEnding())


COGS = (Session,)
