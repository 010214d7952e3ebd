"""/undo, /log and /recap."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.autocomplete import Playable, Suggested, Target
from bot.discord_io.respond import Interaction, respond
from bot.engine.play.autocomplete import fixed
from bot.features.history.actions import ShowLog, ShowRecap, Undo

_STARTS = fixed(["last session", "this session", "2 days", "1 week"])

Since = app_commands.Transform[str, Suggested(_STARTS)]


class History(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction, character: Playable | None = None) -> None:
        """Take back the last change.

        Args:
            character: Take back this character's last change, whatever came since
        """
        await respond(interaction, Undo(character=character))

    @app_commands.command()
    async def log(
        self,
        interaction: Interaction,
        character: Target | None = None,
        member: discord.User | None = None,
    ) -> None:
        """See who did what at this table, and download it.

        Args:
            character: Only what this character did or suffered
            member: Only what this member did
        """
        await respond(interaction, ShowLog(target=character, actor=member.id if member else None))

    @app_commands.command()
    async def recap(self, interaction: Interaction, since: Since | None = None) -> None:
        """Catch up on the story.

        Args:
            since: How far back to begin, such as last session or 2 days
        """
        await respond(interaction, ShowRecap(since=since))


COGS = (History,)
