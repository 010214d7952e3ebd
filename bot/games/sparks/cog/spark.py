"""A Spark's own commands, and Daring-Do."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.games.sparks import autocomplete
from bot.games.sparks.actions.combat import CreateFoes, Damage, Heal, MakeAttack
from bot.games.sparks.actions.creation import BuyDots, CreateSpark, GrantPoints, ShowPointBuy
from bot.games.sparks.actions.rolls import (
    EditStory,
    LowerDifficulty,
    RaiseDifficulty,
    RollPool,
    ShowDaring,
    WorkEffect,
)
from bot.games.sparks.autocomplete import ARMS
from bot.games.sparks.cog.options import Levels, Playable, Steps, Target, TargetOrMachine, Visible
from rules.sparks.creation import FOE_HEALTH
from rules.sparks.d10 import EASIEST, HARDEST, USUAL
from rules.sparks.daring import MOST_EDIT_COST
from rules.sparks.design import MOST_SPARK
from rules.sparks.dot_lines import LINE_LIMIT
from rules.sparks.health import MOST_FOE_HEALTH, Wound
from rules.sparks.sheet import MOST_FOE_DICE, MOST_POINTS, MOST_RAISED

Pool = Transform[str, Suggested(autocomplete.POOLS)]
Dots = Range[str, 1, LINE_LIMIT]
Arms = Transform[str, Suggested(ARMS)]

_MOST_FOES = 20


class Spark(commands.GroupCog):
    """Sparks: mad scientists and their rolls."""

    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: str,
        npc: bool = False,
        dots: Dots | None = None,
        quick: bool = False,
    ) -> None:
        """Make a Spark: place your dots and 20 Spark Points, or take a quick build.

        Args:
            name: The character's name
            npc: For the GM: an NPC, with secret numbers and no budget
            dots: Dots to start with, such as: int 4, wits 3, science 3
            quick: Fill in the rest, and be ready to play at once
        """
        await respond(interaction, CreateSpark(name=name, npc=npc, dots=dots, quick=quick))

    @app_commands.command()
    async def buy(
        self, interaction: Interaction, dots: Dots | None = None, character: Playable | None = None
    ) -> None:
        """Place dots and spend Spark Points, with a running balance.

        Args:
            dots: Such as: int 4, dodge +1, spark 3, machine pool +5. Leave it out to tap instead
        """
        action = (
            BuyDots(character=character, dots=dots) if dots else ShowPointBuy(character=character)
        )
        await respond(interaction, action)

    @app_commands.command()
    async def grant(
        self,
        interaction: Interaction,
        points: Range[int, 1, MOST_POINTS] | None = None,
        rare: bool | None = None,
        character: Playable | None = None,
    ) -> None:
        """GM: grant Spark Points or a rare talent, to one Spark or to the party.

        Args:
            points: How many Spark Points
            rare: Whether their Daring-Do may use Spheres at ranks 4 and 5
            character: Who gets it; every Spark in the party, unless you name one
        """
        await respond(interaction, GrantPoints(character=character, amount=points or 0, rare=rare))

    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        pool: Pool,
        difficulty: Range[int, EASIEST, HARDEST] | None = None,
        daring: Steps = 0,
        willpower: bool = False,
        specialty: bool = False,
        against: Target | None = None,
        against_pool: Pool | None = None,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll a pool of ten-sided dice.

        Args:
            pool: Traits, such as Wits + Science, or a number of dice
            difficulty: What each die must reach; 6 unless you say
            daring: Daring-Do to spend: each point lowers the difficulty by one
            willpower: Spend Willpower for one sure success
            specialty: Your specialty applies, so 10s roll again. It needs 4 dots
            against: An opponent, for a contest: more successes win
            against_pool: What the other side rolls; the same pool unless you say
        """
        action = RollPool(
            character=character,
            pool=pool,
            difficulty=difficulty or USUAL,
            stated=difficulty is not None,
            daring=daring,
            willpower=willpower,
            specialty=specialty,
            against=against,
            against_pool=against_pool,
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        target: TargetOrMachine,
        using: Arms | None = None,
        character: Playable | None = None,
    ) -> None:
        """Attack someone or a machine. The dodge, damage and soak follow by themselves.

        Args:
            target: A character, or a machine
            using: A weapon or a machine; otherwise what you have equipped, or a fist
        """
        await respond(interaction, MakeAttack(character=character, target=target, using=using))

    @app_commands.command()
    async def foe(
        self,
        interaction: Interaction,
        name: str,
        dice: Range[int, 1, MOST_FOE_DICE],
        health: Range[int, 1, MOST_FOE_HEALTH] = FOE_HEALTH,
        count: Range[int, 1, _MOST_FOES] = 1,
    ) -> None:
        """GM: make mooks or a brute from one number, with no Spark and no pools.

        Args:
            name: What to call it; several are numbered
            dice: Its dice to attack and dodge: 4 is a mook, and 8 a brute
            health: Its health levels; 3 unless you say
            count: How many
        """
        await respond(interaction, CreateFoes(name=name, dice=dice, health=health, count=count))

    @app_commands.command()
    @app_commands.rename(kind="type")
    async def damage(
        self,
        interaction: Interaction,
        amount: Levels,
        kind: Wound = "lethal",
        character: Playable | None = None,
    ) -> None:
        """Lose health levels.

        Args:
            amount: How many levels
            kind: Lethal unless you say. Stamina soaks bashing, and armour any
        """
        await respond(interaction, Damage(character=character, amount=amount, kind=kind))

    @app_commands.command()
    @app_commands.rename(kind="type")
    async def heal(
        self,
        interaction: Interaction,
        amount: Levels,
        kind: Wound | None = None,
        character: Playable | None = None,
    ) -> None:
        """Regain health levels.

        Args:
            amount: How many levels
            kind: Which wounds; the lightest first, unless you say
        """
        await respond(interaction, Heal(character=character, amount=amount, kind=kind))


Effects = Transform[str, Suggested(autocomplete.SPHERES)]


class Daring(commands.GroupCog):
    """A Spark's Daring-Do: luck, nerve and astounding feats."""

    @app_commands.command()
    async def lower(
        self,
        interaction: Interaction,
        amount: Range[int, 1, MOST_SPARK],
        character: Playable | None = None,
    ) -> None:
        """Make your next roll easier, a machine's too, for 1 Daring-Do a step.

        Args:
            amount: How far to lower the difficulty, up to your Spark
        """
        await respond(interaction, LowerDifficulty(character=character, amount=amount))

    @app_commands.command(name="raise")
    async def hinder(
        self,
        interaction: Interaction,
        amount: Range[int, 1, MOST_RAISED],
        target: Target | None = None,
        character: Playable | None = None,
    ) -> None:
        """Make a foe's next roll harder, for 2 Daring-Do a step.

        Args:
            amount: How far to raise the difficulty; it stops at 10
            target: Which foe; otherwise the next NPC to roll, or the GM's next number of dice
        """
        await respond(
            interaction, RaiseDifficulty(character=character, amount=amount, target=target)
        )

    @app_commands.command()
    async def effect(
        self,
        interaction: Interaction,
        spheres: Effects,
        what: str | None = None,
        daring: Steps = 0,
        willpower: bool = False,
        target: TargetOrMachine | None = None,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Pull off a feat that could pass for coincidence: pay for its Spheres and roll Spark.

        Args:
            spheres: Up to rank 3, with any purpose: Forces 2 + Mind 1, or Life 3 (healing)
            what: What it looks like
            daring: More Daring-Do, to lower the difficulty by one a point
            willpower: Spend Willpower for one sure success
            target: Whom it harms, heals or shields
        """
        action = WorkEffect(
            character=character,
            spheres=spheres,
            what=what,
            steps=daring,
            willpower=willpower,
            target=target,
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        cost: Range[int, 1, MOST_EDIT_COST],
        what: str,
        character: Playable | None = None,
    ) -> None:
        """Ask the GM for a stroke of luck in the story.

        Args:
            cost: Your offer: 1 small and offstage, 2 small and here, 3 saves a life, 4 rewrites
            what: What happens
        """
        await respond(interaction, EditStory(character=character, cost=cost, what=what))

    @app_commands.command()
    async def show(self, interaction: Interaction, character: Visible | None = None) -> None:
        """See your Daring-Do, and spend it by tapping."""
        await respond(interaction, ShowDaring(character=character))
