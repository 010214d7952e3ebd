"""Designing machines, and their life afterwards."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Choice, Range, Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.games.sparks import autocomplete
from bot.games.sparks.actions.machines import (
    CopyMachine,
    DamageMachine,
    DesignMachine,
    DuplicateMachine,
    GiveMachine,
    ListMachines,
    RebuildMachine,
    RepairMachine,
    ScrapMachine,
    ShowMachine,
    SuggestDesigns,
    UseMachine,
)
from bot.games.sparks.cog.options import Levels, Playable, Steps, Target, TargetOrMachine, Visible
from bot.games.sparks.views.wording import duration
from rules.sparks.design import HASTE, MOST_SPARK, SIZES, USES

Effects = Transform[str, Suggested(autocomplete.DESIGNS)]
Own = Transform[str, Suggested(autocomplete.IN_HAND)]
Anyones = Transform[str, Suggested(autocomplete.IN_SIGHT)]
Known = Transform[str, Suggested(autocomplete.KNOWN)]
OneEffect = Transform[str, Suggested(autocomplete.EFFECTS_OF_MACHINE)]

_USES = {str(uses): uses for uses in USES}
_sizes_and_speeds = app_commands.choices(
    size=[Choice(name=f"{size}: like {like}", value=size) for size, like in SIZES.items()],
    haste=[
        Choice(
            name=f"{cost}: {duration(designing)} to design, {duration(building)} to build",
            value=cost,
        )
        for cost, (designing, building) in enumerate(HASTE)
    ],
)


class Machine(commands.GroupCog):
    """A Spark's machines."""

    @app_commands.command()
    @_sizes_and_speeds
    async def design(
        self,
        interaction: Interaction,
        effect: Effects,
        name: str | None = None,
        activation: Range[int, 1, MOST_SPARK] | None = None,
        difficulty: Range[int, 4, 10] | None = None,
        uses: Literal["5", "10", "15", "20", "25", "unlimited"] | None = None,
        size: int | None = None,
        haste: int | None = None,
        character: Playable | None = None,
    ) -> None:
        """Open the workshop: a free, private price and odds, for any change.

        Args:
            effect: A sample, your own machine, or Spheres: Forces 3 + Prime 2; Life 3 (healing)
            name: What to call it
            activation: How many dice it rolls, up to your Spark
            difficulty: 8 is free; each step down costs 1, and each step up saves 1
            uses: How often it works before it needs repair
            size: 5 is free; each step either way costs 1
            haste: Points spent on making it sooner
        """
        await respond(
            interaction,
            DesignMachine(
                character=character,
                effect=effect,
                name=name,
                activation=activation,
                difficulty=difficulty,
                uses=_USES[uses] if uses else None,
                size=size,
                haste=haste,
            ),
        )

    @app_commands.command()
    @_sizes_and_speeds
    async def suggest(
        self,
        interaction: Interaction,
        effect: Effects,
        budget: Range[int, 1, 2000],
        name: str | None = None,
        size: int | None = None,
        haste: int = 0,
        character: Playable | None = None,
    ) -> None:
        """Find the best machines that so many points can buy.

        Args:
            effect: A sample such as lightning gun, or Spheres such as Forces 3
            budget: The most Machine Points to spend
            name: What to call it
            size: Only designs of this size
            haste: Points of the budget to spend on making it sooner
        """
        await respond(
            interaction,
            SuggestDesigns(
                character=character, effect=effect, budget=budget, name=name, size=size, haste=haste
            ),
        )

    @app_commands.command()
    async def use(
        self,
        interaction: Interaction,
        machine: Own,
        target: TargetOrMachine | None = None,
        effect: OneEffect | None = None,
        daring: Steps = 0,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Set off a machine that you hold.

        Args:
            machine: Which machine
            target: Whom it harms, heals or shields
            effect: Which of its Effects, if it has several
            daring: Daring-Do to spend: each point lowers the difficulty by one
        """
        await respond(
            interaction,
            UseMachine(
                character=character, machine=machine, daring=daring, target=target, effect=effect
            ),
            hidden=hidden,
        )

    @app_commands.command(name="list")
    async def inventory(self, interaction: Interaction, character: Visible | None = None) -> None:
        """List a Spark's machines."""
        await respond(interaction, ListMachines(character=character))

    @app_commands.command()
    async def show(
        self, interaction: Interaction, machine: Anyones, character: Visible | None = None
    ) -> None:
        """See a machine's design and condition.

        Args:
            machine: Yours, or another at this table
            character: Who holds it, if several have that name
        """
        await respond(interaction, ShowMachine(character=character, machine=machine))

    @app_commands.command()
    async def repair(
        self,
        interaction: Interaction,
        machine: Anyones,
        holder: Visible | None = None,
        character: Playable | None = None,
    ) -> None:
        """Restore a machine's uses and Stability for nothing, if the GM agrees.

        Args:
            machine: Yours, or another at this table
            holder: Who holds it, if several have that name
        """
        await respond(
            interaction, RepairMachine(character=character, machine=machine, target=holder)
        )

    @app_commands.command()
    async def rebuild(
        self,
        interaction: Interaction,
        machine: Anyones,
        holder: Visible | None = None,
        character: Playable | None = None,
    ) -> None:
        """Rebuild a broken machine, for a quarter of its price.

        Args:
            machine: Yours, or another at this table
            holder: Who holds it, if several have that name
        """
        await respond(
            interaction, RebuildMachine(character=character, machine=machine, target=holder)
        )

    @app_commands.command()
    async def duplicate(
        self,
        interaction: Interaction,
        machine: Known,
        name: str | None = None,
        character: Playable | None = None,
    ) -> None:
        """Make another of your own design, for a quarter of its price.

        Args:
            machine: Which design
            name: What to call the new one
        """
        await respond(
            interaction, DuplicateMachine(character=character, machine=machine, name=name)
        )

    @app_commands.command()
    async def copy(
        self,
        interaction: Interaction,
        machine: Anyones,
        holder: Visible | None = None,
        name: str | None = None,
        character: Playable | None = None,
    ) -> None:
        """Copy another Spark's machine, at its full price.

        Args:
            machine: Which machine at this table
            holder: Who holds it, if several have that name
            name: What to call yours
        """
        await respond(
            interaction, CopyMachine(character=character, machine=machine, target=holder, name=name)
        )

    @app_commands.command()
    async def damage(
        self,
        interaction: Interaction,
        machine: Own,
        amount: Levels,
        character: Playable | None = None,
    ) -> None:
        """Take Stability from a machine. At 0 it is broken.

        Args:
            machine: Which machine
            amount: How many levels
        """
        await respond(
            interaction, DamageMachine(character=character, machine=machine, amount=amount)
        )

    @app_commands.command()
    async def give(
        self,
        interaction: Interaction,
        machine: Own,
        target: Target,
        character: Playable | None = None,
    ) -> None:
        """Hand a machine to someone, who can then use it.

        Args:
            machine: Which machine
            target: Who gets it
        """
        await respond(interaction, GiveMachine(character=character, machine=machine, target=target))

    @app_commands.command()
    async def scrap(
        self, interaction: Interaction, machine: Own, character: Playable | None = None
    ) -> None:
        """Take a machine apart for good. You keep your design.

        Args:
            machine: Which machine
        """
        await respond(interaction, ScrapMachine(character=character, machine=machine))
