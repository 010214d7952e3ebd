"""/risus, and /blood for a vampire's Blood Dice."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.engine.play.scenes import MOST_MEMBERS
from bot.games.risus.actions import (
    Advance,
    Contest,
    CreateCharacter,
    CreateNpc,
    Feed,
    RollCliche,
    ShowBlood,
    SpendBlood,
    Use,
)
from bot.games.risus.cog import options
from bot.games.risus.cog.options import Cliche, Playable, Visible
from bot.games.risus.scene import extras
from rules.risus.sheet import MOST_DICE


class Risus(commands.GroupCog):
    """Risus characters and rolls."""

    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: str,
        cliches: str,
        clan: options.ClanName | None = None,
        hook: str = "",
        tale: str = "",
        lucky: Range[int, 0, 10] = 0,
        waive: bool = False,
    ) -> None:
        """Make a Risus character from ten dice of clichés.

        Args:
            name: The character's name
            cliches: Such as: Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)
            clan: Makes a vampire of this clan
            hook: A serious flaw, which earns one more die
            tale: Their history, which earns one more die
            lucky: How many dice to spend on Lucky Shots: each buys three
            waive: Go past the starting dice or the most in one cliché, if the GM agrees
        """
        action = CreateCharacter(
            name=name, cliches=cliches, clan=clan, hook=hook, tale=tale, lucky=lucky, waive=waive
        )
        await respond(interaction, action)

    @app_commands.command()
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        cliches: str,
        clan: options.ClanName | None = None,
        count: Range[int, 1, MOST_MEMBERS] = 1,
    ) -> None:
        """GM: make an NPC or a grunt squad, with secret dice.

        Args:
            name: The NPC's name, which players see
            cliches: Any number of dice, such as: Bouncer (3), Poet (1)
            clan: Makes a vampire of this clan
            count: How many, each with its own dice and a number after its name
        """
        await respond(interaction, CreateNpc(name=name, cliches=cliches, clan=clan, count=count))

    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        cliche: options.Cliche,
        target: Range[int, 1, 300] | None = None,
        blood: bool = False,
        pump: options.Pump = 0,
        lucky: bool = False,
        discipline: options.Discipline | None = None,
        bonus: options.Bonus = 0,
        tools: bool = True,
        override: bool = False,
        character: options.Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll a cliché.

        Args:
            cliche: Which cliché
            target: The total to reach: 5 is routine, 10 professional, 15 heroic
            blood: Spend a Blood Die for one more die, on a physical action
            pump: Extra dice now, lost from the cliché afterwards (half, for a double-pump)
            lucky: Spend a Lucky Shot for one more die
            discipline: The Discipline that you are using
            bonus: Dice from gear or circumstances; below 0 for a penalty
            tools: False if you lack the tools of the trade: half dice
            override: Use a Discipline from outside your clan, if the GM agrees
        """
        chosen = extras(blood=blood, lucky=lucky, tools=tools)
        action = RollCliche(
            character=character,
            cliche=cliche,
            target=target,
            extras=chosen,
            pump=pump,
            bonus=bonus,
            discipline=discipline,
            override=override,
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def contest(
        self,
        interaction: Interaction,
        cliche: options.Cliche,
        opponent: options.Target,
        blood: bool = False,
        pump: options.Pump = 0,
        lucky: bool = False,
        bonus: options.Bonus = 0,
        tools: bool = True,
        free_dice: bool = False,
        against: options.TheirCliche | None = None,
        character: options.Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """One roll each against an opponent. The higher wins, and no dice are lost.

        Args:
            cliche: Which cliché, or "none" if nothing fits
            opponent: Who you are up against
            blood: Spend a Blood Die for one more die, on a physical action
            pump: Extra dice now, lost from the cliché afterwards (half, for a double-pump)
            lucky: Spend a Lucky Shot for one more die
            bonus: Dice from gear or circumstances; below 0 for a penalty
            tools: False if you lack the tools of the trade: half dice
            free_dice: Give both sides the two free dice
            against: GM: the opponent's cliché, or "none"
        """
        chosen = extras(blood=blood, lucky=lucky, tools=tools, free_dice=free_dice)
        action = Contest(
            character=character,
            cliche=cliche,
            opponent=opponent,
            extras=chosen,
            pump=pump,
            bonus=bonus,
            against=against,
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def advance(
        self,
        interaction: Interaction,
        extra: options.Cliche | None = None,
        character: options.Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """After an adventure, roll to improve the clichés that you used.

        Args:
            extra: Roll just this cliché now, as an extra that the GM grants
        """
        await respond(interaction, Advance(character=character, extra=extra), hidden=hidden)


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
