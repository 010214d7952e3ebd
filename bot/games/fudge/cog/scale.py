"""/scale."""

from discord import app_commands
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.games.fudge.actions import RollContest, RollScaleCheck, ShowLadder
from bot.games.fudge.cog.options import (
    EdgeName,
    OwnSide,
    Playable,
    RivalSide,
    Target,
    Visible,
    Word,
    edge_of,
)


class Scale(commands.GroupCog):
    """Fudge rolls between things of different sizes."""

    @app_commands.command()
    async def contest(
        self,
        interaction: Interaction,
        level: OwnSide,
        against_level: RivalSide,
        scale: Word | None = None,
        against_scale: Word | None = None,
        opponent: Target | None = None,
        edge: EdgeName | None = None,
        against_edge: EdgeName | None = None,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Both sides roll, whatever their sizes, and the higher wins. Needs no sheet.

        Args:
            level: Your level: a ladder word, an approach, or a character for their Forceful
            against_level: Their level: a ladder word, or a character for their Forceful
            scale: Your size, if not Fair or your character's own
            against_scale: Their size, if not Fair or their character's own
            opponent: Whom you oppose, when against_level is a ladder word or an approach
            edge: Advantage or Disadvantage for you
            against_edge: Advantage or Disadvantage for them
        """
        action = RollContest(
            character=character,
            level=level,
            foe=against_level,
            scale=scale,
            against_scale=against_scale,
            opponent=opponent,
            edge=edge_of(edge),
            against_edge=edge_of(against_edge),
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def check(
        self,
        interaction: Interaction,
        level: OwnSide,
        difficulty: Word,
        scale: Word | None = None,
        difficulty_scale: Word | None = None,
        edge: EdgeName | None = None,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll to reach a difficulty of any size. Needs no sheet.

        Args:
            level: Your level: a ladder word, an approach, or a character for their Forceful
            difficulty: The level to reach
            scale: Your size, if not Fair or your character's own
            difficulty_scale: The size of the task, if not Fair
            edge: Advantage ignores one minus, and Disadvantage one plus
        """
        action = RollScaleCheck(
            character=character,
            level=level,
            difficulty=difficulty,
            scale=scale,
            difficulty_scale=difficulty_scale,
            edge=edge_of(edge),
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def ladder(
        self,
        interaction: Interaction,
        level: OwnSide | None = None,
        against_level: RivalSide | None = None,
        scale: Word | None = None,
        against_scale: Word | None = None,
        opponent: Target | None = None,
        character: Visible | None = None,
    ) -> None:
        """Show all 49 steps, where two sides stand on them, and their odds.

        Args:
            level: Your level: a ladder word, an approach, or a character for their Forceful
            against_level: Their level: a ladder word, or a character for their Forceful
            scale: Your size, if not Fair or your character's own
            against_scale: Their size, if not Fair or their character's own
            opponent: Whom you oppose, when against_level is a ladder word or an approach
        """
        action = ShowLadder(
            character=character,
            level=level,
            against_level=against_level,
            scale=scale,
            against_scale=against_scale,
            opponent=opponent,
        )
        await respond(interaction, action)
