"""/agent: damage, healing and rest."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.games.agents.actions import Heal, Rest, TakeDamage
from bot.games.agents.cog import options
from bot.games.agents.cog.options import Playable, Points


class Health(commands.Cog):
    @app_commands.command()
    @app_commands.rename(kind="type")
    async def damage(
        self,
        interaction: Interaction,
        amount: Points,
        kind: options.DamageType | None = None,
        character: Playable | None = None,
    ) -> None:
        """Take damage, less Toughness, Resistance and Control.

        Args:
            amount: The damage before any is stopped
            kind: Its element, energy or material, such as fire
        """
        await respond(interaction, TakeDamage(character=character, amount=amount, kind=kind))

    @app_commands.command()
    async def heal(
        self,
        interaction: Interaction,
        amount: Points,
        revive: bool = False,
        character: Playable | None = None,
    ) -> None:
        """Regain hit points.

        Args:
            amount: How many
            revive: GM: bring back a dead agent with that many
        """
        await respond(interaction, Heal(character=character, amount=amount, revive=revive))

    @app_commands.command()
    async def rest(
        self,
        interaction: Interaction,
        days: Range[int, 1, 365],
        party: bool = False,
        character: Playable | None = None,
    ) -> None:
        """Rest, for 1 HP a day.

        Args:
            days: How many full days. 28 heal everything
            party: GM: every agent at the table rests
        """
        await respond(interaction, Rest(character=character, days=days, party=party))
