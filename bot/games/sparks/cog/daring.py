"""Daring-Do."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.games.sparks import autocomplete
from bot.games.sparks.actions.rolls import (
    EditStory,
    LowerDifficulty,
    RaiseDifficulty,
    ShowDaring,
    WorkEffect,
)
from bot.games.sparks.cog.options import Playable, Steps, Target, TargetOrMachine, Visible
from rules.sparks.daring import MOST_EDIT_COST
from rules.sparks.design import MOST_SPARK
from rules.sparks.sheet import MOST_RAISED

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
