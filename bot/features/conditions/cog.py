"""/condition."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.discord_io.autocomplete import AppliesTo, Playable, Suggested
from bot.discord_io.respond import Interaction, respond
from bot.features.conditions import autocomplete
from bot.features.conditions.actions import AddCondition, LiftCondition

ConditionName = Transform[str, Suggested(autocomplete.NAMES)]
Modifier = Transform[str, Suggested(autocomplete.MODIFIERS)]
Until = Transform[str, Suggested(autocomplete.DURATIONS)]


class Conditions(commands.Cog):
    @app_commands.command()
    async def condition(
        self,
        interaction: Interaction,
        name: ConditionName,
        character: Playable | None = None,
        modifier: Modifier | None = None,
        applies_to: AppliesTo | None = None,
        until: Until | None = None,
        remove: bool = False,
    ) -> None:
        """Give a character a condition, such as Poisoned. Its modifier goes into their rolls.

        Args:
            name: What it is called
            modifier: A number such as -2, or advantage or disadvantage
            applies_to: One trait or kind of roll; every roll if you leave it out
            until: 3 rounds, my next turn, the scene, 1d4 days; until removed if you leave it out
            remove: Lift the condition instead
        """
        if remove:
            await respond(interaction, LiftCondition(character=character, name=name))
            return
        action = AddCondition(
            character=character, name=name, modifier=modifier, applies_to=applies_to, until=until
        )
        await respond(interaction, action)


COGS = (Conditions,)
