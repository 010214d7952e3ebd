"""/blood: a vampire's Blood Dice."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.games.risus.actions import Feed, ShowBlood, SpendBlood, Use
from bot.games.risus.cog.options import Cliche, Playable, Visible
from rules.risus.sheet import MOST_DICE


class Blood(commands.GroupCog):
    """A vampire's Blood Dice."""

    @app_commands.command()
    async def spend(
        self,
        interaction: Interaction,
        use: Use | None = None,
        cliche: Cliche | None = None,
        character: Playable | None = None,
    ) -> None:
        """Spend a Blood Die to boost your next roll, or to heal a lost die.

        Args:
            use: Boost the next roll, or heal
            cliche: Which cliché to heal
        """
        await respond(interaction, SpendBlood(character=character, use=use, cliche=cliche))

    @app_commands.command()
    async def feed(
        self,
        interaction: Interaction,
        amount: Range[int, 1, MOST_DICE] = 1,
        character: Playable | None = None,
    ) -> None:
        """Feed, to regain a Blood Die.

        Args:
            amount: More than one Blood Die, if the GM agrees
        """
        await respond(interaction, Feed(character=character, amount=amount))

    @app_commands.command()
    async def show(self, interaction: Interaction, character: Visible | None = None) -> None:
        """See a vampire's Blood Dice."""
        await respond(interaction, ShowBlood(character=character))
