"""/agent: making agents and foes."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.engine.play.scenes import MOST_MEMBERS
from bot.games.agents.actions import CreateAgent, CreateFoes
from bot.games.agents.cog import options
from rules.agents.origins import Origin
from rules.agents.sheet import MOST_ARMOR, MOST_ATTACKS, MOST_HIT_DICE, UNARMORED, Weapon


class Creation(commands.Cog):
    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: str,
        origin: Origin | None = None,
        ability: options.FirstAbility | None = None,
        detail: options.Detail | None = None,
        weakness: options.Weakness | None = None,
        attributes: str | None = None,
        npc: bool = False,
    ) -> None:
        """Make an agent. Only the name is needed: the rest is rolled or asked for.

        Args:
            name: The agent's name
            origin: Left out, it is rolled on a d6
            ability: The first specialty, power or augmentation
            detail: The ability's element, energy, material or attribute, if it takes one
            weakness: Artificial: what upsets the augmentations
            attributes: Str Int Wis Con Dex Cha, such as 12 9 15 10 13 8. Left out, they are rolled
            npc: GM: make an NPC with secret numbers
        """
        action = CreateAgent(
            name=name,
            origin=origin,
            ability=ability,
            detail=detail,
            weakness=weakness,
            attributes=attributes,
            npc=npc,
        )
        await respond(interaction, action)

    @app_commands.command()
    async def foe(
        self,
        interaction: Interaction,
        name: str,
        hd: Range[int, 1, MOST_HIT_DICE],
        count: Range[int, 1, MOST_MEMBERS] = 1,
        ac: Range[int, 0, UNARMORED + MOST_ARMOR] = UNARMORED,
        plus: Range[int, -5, 100] = 0,
        weapon: Weapon = "normal",
        ability: options.FoeAbility | None = None,
        attacks: Range[int, 1, MOST_ATTACKS] = 1,
    ) -> None:
        """GM: make foes from their hit dice, with secret numbers.

        Args:
            name: What players see. Several are numbered
            hd: Hit dice, which set HP, attack bonus and save
            count: How many
            ac: Ascending: 10 is unarmored, and higher is better
            plus: Extra HP, as in 2+1 hit dice
            weapon: Light is 1d6-1, heavy 1d6+1
            ability: Powers or specialties, such as Toughness + Resistance (fire)
            attacks: How many attacks it makes in a turn
        """
        await respond(
            interaction,
            CreateFoes(
                name=name,
                hd=hd,
                count=count,
                ac=ac,
                plus=plus,
                weapon=weapon,
                ability=ability,
                attacks=attacks,
            ),
        )
