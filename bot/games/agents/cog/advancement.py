"""/agent: XP and levels."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.games.agents.actions import AwardXp, LevelUp
from bot.games.agents.cog.options import Playable


class Advancement(commands.Cog):
    @app_commands.command()
    async def xp(
        self,
        interaction: Interaction,
        amount: Range[int, -1_000_000, 1_000_000],
        character: Playable | None = None,
    ) -> None:
        """GM: award XP to the whole party, or to one agent.

        Args:
            amount: The XP that each one gets
            character: Only this agent
        """
        await respond(interaction, AwardXp(amount=amount, character=character))

    @app_commands.command()
    async def levelup(self, interaction: Interaction, character: Playable | None = None) -> None:
        """Gain a level that your XP has earned, or make a pick that is waiting."""
        await respond(interaction, LevelUp(character=character))
