"""/agent: checks, saving throws and attacks."""

from discord import app_commands
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.games.agents.actions import Attack, RollCheck, RollSave
from bot.games.agents.cog import options
from bot.games.agents.cog.options import Abilities, Modifier, Others, Playable, Target, Total
from rules.agents.attributes import Attribute
from rules.agents.sheet import Weapon

_HELP = {
    "ability": "Add an ability's bonus, once a round. Join several with +",
    "effort": options.EFFORT,
    "modifier": "The GM's bonus or penalty to the d20",
}


class Rolls(commands.Cog):
    @app_commands.command()
    @app_commands.describe(**_HELP)
    async def check(
        self,
        interaction: Interaction,
        attribute: Attribute,
        ability: Abilities | None = None,
        effort: bool = False,
        modifier: Modifier = 0,
        target: Total | None = None,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll an attribute check.

        Args:
            attribute: Which attribute
            target: The total to reach, if the GM sets one
        """
        action = RollCheck(
            character=character,
            ability=ability,
            effort=effort,
            attribute=attribute,
            target=target,
            modifier=modifier,
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    @app_commands.describe(**_HELP)
    async def save(
        self,
        interaction: Interaction,
        ability: Abilities | None = None,
        effort: bool = False,
        modifier: Modifier = 0,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll a saving throw."""
        action = RollSave(character=character, ability=ability, effort=effort, modifier=modifier)
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    @app_commands.rename(kind="type")
    @app_commands.describe(**_HELP, others=options.OTHERS)
    async def attack(
        self,
        interaction: Interaction,
        target: Target | None = None,
        ability: Abilities | None = None,
        effort: bool = False,
        modifier: Modifier = 0,
        missile: bool = False,
        weapon: Weapon | None = None,
        kind: options.AttackType | None = None,
        others: Others | None = None,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll to hit, and deal the damage.

        Args:
            target: Who is attacked. Left out, both rolls are only shown
            missile: At range, which uses Dexterity and not Strength
            weapon: If not the usual one. Light is 1d6-1, heavy 1d6+1
            kind: The type of damage, such as fire
        """
        action = Attack(
            character=character,
            ability=ability,
            effort=effort,
            missile=missile,
            target=target,
            others=others,
            modifier=modifier,
            weapon=weapon,
            kind=kind,
        )
        await respond(interaction, action, hidden=hidden)
