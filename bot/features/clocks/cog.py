"""/time and /clock."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.features.clocks import autocomplete
from bot.features.clocks.actions import MakeOrShowClock, PassTime, ShowTime
from bot.features.clocks.state import FEWEST_SEGMENTS, MOST_SEGMENTS

Span = Transform[str, Suggested(autocomplete.SPANS)]
ClockName = Transform[str, Suggested(autocomplete.CLOCK_NAMES)]
Segments = Range[int, FEWEST_SEGMENTS, MOST_SEGMENTS]


class Clocks(commands.Cog):
    @app_commands.command()
    @app_commands.rename(span="pass")
    async def time(self, interaction: Interaction, span: Span | None = None) -> None:
        """Show the time in the story. The GM can move it on.

        Args:
            span: How much time passes: 3 days, 8h, next night
        """
        await respond(interaction, PassTime(span=span) if span else ShowTime())

    @app_commands.command()
    async def clock(
        self,
        interaction: Interaction,
        name: ClockName,
        segments: Segments | None = None,
        secret: bool | None = None,
    ) -> None:
        """Show a progress clock. The GM can make one, for a threat or a project.

        Args:
            name: What it counts towards
            segments: How many ticks fill it; 6 if you leave it out
            secret: Keep it off the roster, for the GM alone
        """
        await respond(interaction, MakeOrShowClock(name=name, segments=segments, secret=secret))


COGS = (Clocks,)
