"""/agent: abilities, stances, weaknesses and gear."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.games.agents.actions import SetExposure, SetGear, SetStance, Use, UseAbility
from bot.games.agents.cog import options
from bot.games.agents.cog.options import Others, Playable, Target
from rules.agents.sheet import MOST_ARMOR, Stance, Weapon


class Uses(commands.Cog):
    @app_commands.command()
    @app_commands.describe(effort=options.EFFORT, others=options.OTHERS)
    async def use(
        self,
        interaction: Interaction,
        ability: options.OneAbility,
        on: Use | None = None,
        target: Target | None = None,
        others: Others | None = None,
        effort: bool = False,
        character: Playable | None = None,
    ) -> None:
        """Put an ability's bonus on AC, movement or initiative, or use Healing.

        Args:
            ability: Which ability
            on: What it is used for. Left out, buttons ask
            target: With Affects Others: who is helped
        """
        await respond(
            interaction,
            UseAbility(
                character=character,
                ability=ability,
                effort=effort,
                on=on,
                target=target,
                others=others,
            ),
        )

    @app_commands.command()
    async def stance(
        self, interaction: Interaction, stance: Stance, character: Playable | None = None
    ) -> None:
        """Trained: trade AC for attack, or attack for AC.

        Args:
            stance: Offensive is +1 to hit and damage and -1 to AC. Defensive is the reverse
        """
        await respond(interaction, SetStance(character=character, stance=stance))

    @app_commands.command()
    async def weakness(
        self,
        interaction: Interaction,
        exposed: bool | None = None,
        character: Playable | None = None,
    ) -> None:
        """Artificial: switch the weakness's -4 on or off.

        Args:
            exposed: Whether the weakness is present. Left out, it switches
        """
        await respond(interaction, SetExposure(character=character, exposed=exposed))

    @app_commands.command()
    async def gear(
        self,
        interaction: Interaction,
        armor: Range[int, 0, MOST_ARMOR] | None = None,
        weapon: Weapon | None = None,
        character: Playable | None = None,
    ) -> None:
        """Set the armor worn and the usual weapon.

        Args:
            armor: What it adds to AC: leather 2, chain 4, plate 6, a shield 1 more
            weapon: Light is 1d6-1, normal 1d6, heavy 1d6+1
        """
        await respond(interaction, SetGear(character=character, armor=armor, weapon=weapon))
