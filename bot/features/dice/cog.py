"""Dice that need no character, and work anywhere."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.features.dice import autocomplete
from bot.features.dice.actions import DeleteMacro, ListMacros, RollDice, SaveMacro, ShowOdds

AnyRoll = Transform[str, Suggested(autocomplete.ROLL)]
DiceOrMacro = Transform[str, Suggested(autocomplete.ODDS)]
MacroName = Transform[str, Suggested(autocomplete.MACRO)]

any_install = app_commands.allowed_installs(guilds=True, users=True)
anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)


class Dice(commands.Cog):
    @app_commands.command()
    @any_install
    @anywhere
    async def roll(self, interaction: Interaction, dice: AnyRoll, hidden: bool = False) -> None:
        """Roll dice.

        Args:
            dice: Such as 4dF, d20+5 adv vs 15, 6x 3d6 # a label; a macro; or Fence, from your sheet
        """
        await respond(interaction, RollDice(dice=dice), hidden=hidden)

    @app_commands.command()
    @any_install
    @anywhere
    async def r(self, interaction: Interaction, dice: AnyRoll, hidden: bool = False) -> None:
        """Roll dice: short for /roll.

        Args:
            dice: Such as 4dF or 3d6+2; a macro; or something on your sheet
        """
        await respond(interaction, RollDice(dice=dice), hidden=hidden)

    @app_commands.command()
    @any_install
    @anywhere
    async def odds(self, interaction: Interaction, dice: DiceOrMacro) -> None:
        """See a roll's exact odds as a chart.

        Args:
            dice: Such as 4d6kh3, or 3d6+2 vs 15 for the chance of a target
        """
        await respond(interaction, ShowOdds(dice=dice))


@any_install
@anywhere
class Macro(commands.GroupCog):
    """Your saved rolls."""

    @app_commands.command()
    async def save(self, interaction: Interaction, name: str, dice: str) -> None:
        """Give a roll a name that you can use in /roll.

        Args:
            name: Such as Sword
            dice: Such as d20+5 to hit; 1d8+3 damage
        """
        await respond(interaction, SaveMacro(name=name, dice=dice))

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """See your macros, and roll one."""
        await respond(interaction, ListMacros())

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: MacroName) -> None:
        """Delete one of your macros.

        Args:
            name: Which macro
        """
        await respond(interaction, DeleteMacro(name=name))


COGS = (Dice, Macro)
