"""/fight: Risus combat."""

from discord import app_commands
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.games.risus import actions
from bot.games.risus.actions import Attack, Defend, Skip
from bot.games.risus.cog.options import Bonus, FightCliche, Fighter, Playable, Pump, Side, Target
from bot.games.risus.scene import extras


class Fight(commands.GroupCog):
    """Risus fights."""

    @app_commands.command()
    async def start(
        self,
        interaction: Interaction,
        foe: Target | None = None,
        free_dice: bool = False,
        character: Playable | None = None,
    ) -> None:
        """Start a Risus fight, with a card that keeps itself up to date.

        Args:
            foe: Who the fight is against
            free_dice: Somebody has no fitting cliché, so everyone gets two more dice
        """
        action = actions.StartFight(character=character, foe=foe, free_dice=free_dice)
        await respond(interaction, action)

    @app_commands.command()
    async def join(
        self, interaction: Interaction, side: Side | None = None, character: Playable | None = None
    ) -> None:
        """Join the fight, or change sides.

        Args:
            side: A side in the fight, or a name for a new one
        """
        await respond(interaction, actions.JoinFight(character=character, side=side))

    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        target: Target,
        cliche: FightCliche | None = None,
        blood: bool = False,
        pump: Pump = 0,
        inappropriate: bool = False,
        lucky: bool = False,
        bonus: Bonus = 0,
        tools: bool = True,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Attack, starting or joining a fight if need be. The lower roll loses a die.

        Args:
            target: Who to attack
            cliche: Which cliché, if not the one you last used or your best
            blood: Spend a Blood Die for one more die
            pump: Extra dice now, lost from the cliché afterwards (half, for a double-pump)
            inappropriate: The cliché does not fit this fight: a win costs the loser 3 dice
            lucky: Spend a Lucky Shot for one more die
            bonus: Dice from gear or circumstances; below 0 for a penalty
            tools: False if you lack the tools of the trade: half dice
        """
        chosen = extras(blood=blood, inappropriate=inappropriate, lucky=lucky, tools=tools)
        action = Attack(
            character=character, target=target, cliche=cliche, extras=chosen, pump=pump, bonus=bonus
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def defend(
        self,
        interaction: Interaction,
        cliche: FightCliche | None = None,
        blood: bool = False,
        pump: Pump = 0,
        inappropriate: bool = False,
        lucky: bool = False,
        bonus: Bonus = 0,
        tools: bool = True,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Answer an attack. The buttons on its card do the same.

        Args:
            cliche: Which cliché, if not the one you last used or your best
            blood: Spend a Blood Die for one more die
            pump: Extra dice now, lost from the cliché afterwards (half, for a double-pump)
            inappropriate: The cliché does not fit this fight: a win costs the loser 3 dice
            lucky: Spend a Lucky Shot for one more die
            bonus: Dice from gear or circumstances; below 0 for a penalty
            tools: False if you lack the tools of the trade: half dice
        """
        chosen = extras(blood=blood, inappropriate=inappropriate, lucky=lucky, tools=tools)
        action = Defend(character=character, cliche=cliche, extras=chosen, pump=pump, bonus=bonus)
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def team(
        self,
        interaction: Interaction,
        ally: Target | None = None,
        cliche: FightCliche | None = None,
        inappropriate: bool = False,
        lead: bool = False,
        character: Playable | None = None,
    ) -> None:
        """Join or open a team, or change the cliché that you bring to it.

        Args:
            ally: Who to team up with, if not the team on your side
            cliche: The cliché that you bring
            inappropriate: The cliché does not fit this fight
            lead: Take the lead, if your cliché ties for the highest
        """
        action = actions.TeamUp(
            character=character, target=ally, cliche=cliche, inappropriate=inappropriate, lead=lead
        )
        await respond(interaction, action)

    @app_commands.command()
    async def disband(self, interaction: Interaction, character: Playable | None = None) -> None:
        """Disband your team. Every member loses a die."""
        await respond(interaction, actions.Disband(character=character))

    @app_commands.command()
    async def leave(self, interaction: Interaction, character: Playable | None = None) -> None:
        """Leave the fight. Dropping out of a team takes your cliché to 0."""
        await respond(interaction, actions.LeaveFight(character=character))

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Post the fight's live card again."""
        await respond(interaction, actions.ShowFight())

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """End the fight. While it is still contested, only the GM can."""
        await respond(interaction, actions.EndFight())

    @app_commands.command()
    async def steer(
        self, interaction: Interaction, character: Target | None = None, on: bool | None = None
    ) -> None:
        """GM: choose an NPC's answers yourself, or let it answer at once again.

        Args:
            character: Which NPC, if not every one at the table
            on: True to steer, False to stop; otherwise it switches
        """
        await respond(interaction, actions.Steer(target=character, on=on))

    @app_commands.command()
    async def skip(self, interaction: Interaction, character: Fighter | None = None) -> None:
        """GM: stop waiting for someone. They answer with their usual cliché, and spend nothing.

        Args:
            character: Who, if several are awaited
        """
        await respond(interaction, Skip(character=character))

    @app_commands.command()
    async def remove(self, interaction: Interaction, character: Fighter) -> None:
        """GM: take someone out of the fight, at no cost to them or their team.

        Args:
            character: Who to remove
        """
        await respond(interaction, actions.RemoveFromFight(target=character))

    @app_commands.command()
    async def free(self, interaction: Interaction) -> None:
        """GM: give everyone in the fight two free dice, as somebody has no fitting cliché."""
        await respond(interaction, actions.GiveFreeDice())
