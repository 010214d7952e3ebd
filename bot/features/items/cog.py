"""/item."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.discord_io.autocomplete import AppliesTo, Playable, Suggested, Visible
from bot.discord_io.respond import Interaction, respond
from bot.features.items import autocomplete
from bot.features.items.actions import AddItem, ListItems

ItemName = Transform[str, Suggested(autocomplete.NAMES)]
Damage = Transform[str, Suggested(autocomplete.DAMAGE)]


class Item(commands.GroupCog):
    """Belongings, in any game."""

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        name: ItemName,
        count: int = 1,
        character: Playable | None = None,
        description: str | None = None,
        charges: int | None = None,
        damage: Damage | None = None,
        armour: int | None = None,
        bonus: int | None = None,
        applies_to: AppliesTo | None = None,
        roll: str | None = None,
        loot: bool = False,
    ) -> None:
        """Add to a character's belongings. A player's item with a game effect waits for the GM.

        Args:
            name: Anything; the suggestions are this game's ordinary weapons and armour
            count: How many
            description: A line about it
            charges: How many times it can be used
            damage: Its damage as a weapon
            armour: How well it protects
            bonus: What it adds to rolls while equipped; in Risus, bonus dice
            applies_to: The one cliché, trait or kind of roll that has the bonus
            roll: Dice that are rolled when it is used, such as 2d6
            loot: For a GM: put it on the table, for anyone to claim
        """
        action = AddItem(
            character=character,
            name=name,
            count=count,
            description=description,
            charges=charges,
            damage=damage,
            armour=armour,
            bonus=bonus,
            applies_to=applies_to,
            roll=roll,
            loot=loot,
        )
        await respond(interaction, action)

    @app_commands.command(name="list")
    async def list_all(self, interaction: Interaction, character: Visible | None = None) -> None:
        """See a character's belongings, and use, equip, give, drop or correct them."""
        await respond(interaction, ListItems(character=character))


COGS = (Item,)
