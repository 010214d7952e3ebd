"""Fudge Powered by the Apocalypse, and Fudge Scale."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.engine.autocomplete import fixed, playable, targets, visible
from bot.games.fudge import autocomplete
from bot.games.fudge.actions import (
    Aid,
    CreateCharacter,
    RollApproach,
    RollContest,
    RollScaleCheck,
    ShowLadder,
)
from bot.games.fudge.handlers import points, trees
from rules.dice.fudge import Edge
from rules.fudge.sheet import Sheet
from rules.fudge.traits import LEVELS, Approach, Role

Hero = Transform[str, Suggested(playable(Sheet))]
Visible = Transform[str, Suggested(visible(Sheet))]
Target = Transform[str, Suggested(targets(Sheet))]
RoleName = Transform[str, Suggested(fixed(list(Role)))]
ApproachName = Transform[str, Suggested(fixed(list(Approach)))]
Word = Transform[str, Suggested(fixed(list(LEVELS)))]
Rolled = Transform[str, Suggested(fixed([*Approach, *LEVELS]))]
Stunt = Transform[str, Suggested(autocomplete.STUNTS)]
RoleStunt = Transform[str, Suggested(autocomplete.ROLE_STUNTS)]
Prerequisites = Transform[str, Suggested(autocomplete.PREREQUISITES)]
OwnSide = Transform[str, Suggested(autocomplete.OWN_SIDE)]
RivalSide = Transform[str, Suggested(autocomplete.RIVAL_SIDE)]
EdgeName = Literal["advantage", "disadvantage"]


def _edge(name: EdgeName | None) -> Edge | None:
    return Edge(name) if name else None


class Fudge(commands.GroupCog):
    """Fudge characters, stunts and points."""

    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: str,
        role: RoleName | None = None,
        great: ApproachName | None = None,
        good: ApproachName | None = None,
        mediocre: ApproachName | None = None,
        npc: bool = False,
        scale: Word | None = None,
    ) -> None:
        """Make a Fudge character. A name and a role are enough.

        Args:
            name: The character's name
            role: Their role, which picks any approaches that you leave out
            great: Their best approach
            good: Their second best approach
            mediocre: Their worst approach; the other three are Fair
            npc: GM: make an NPC, with secret ratings
            scale: Their size, if not Fair like most people's
        """
        await respond(
            interaction,
            CreateCharacter(
                name=name,
                role=role,
                great=great,
                good=good,
                mediocre=mediocre,
                npc=npc,
                scale=scale,
            ),
        )

    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        approach: Rolled,
        stunt: Stunt | None = None,
        edge: EdgeName | None = None,
        d6: bool = False,
        character: Hero | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll an approach, for a full success, a partial one or a failure.

        Args:
            approach: How you do it, or a ladder word such as Good if you have no sheet
            stunt: What you do, such as Attack or Investigate
            edge: Advantage ignores one minus, and Disadvantage one plus
            d6: Roll ordinary six-sided dice
        """
        call = RollApproach(
            character=character, approach=approach, stunt=stunt, edge=_edge(edge), d6=d6
        )
        await respond(interaction, call, hidden=hidden)

    @app_commands.command()
    async def aid(
        self,
        interaction: Interaction,
        target: Target,
        approach: Rolled,
        hinder: bool = False,
        edge: EdgeName | None = None,
        d6: bool = False,
        character: Hero | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll to help or hinder someone's next roll.

        Args:
            target: Whose next roll
            approach: How you do it
            hinder: Get in their way instead of helping
            edge: Advantage or Disadvantage on your own roll
            d6: Roll ordinary six-sided dice
        """
        call = Aid(
            character=character,
            target=target,
            approach=approach,
            hinder=hinder,
            edge=_edge(edge),
            d6=d6,
        )
        await respond(interaction, call, hidden=hidden)

    @app_commands.command()
    async def stunt(
        self,
        interaction: Interaction,
        name: RoleStunt | None = None,
        role: RoleName | None = None,
        requires: Prerequisites | None = None,
        text: str | None = None,
        character: Visible | None = None,
    ) -> None:
        """Browse and learn this table's role stunts, or write one.

        Args:
            name: A stunt to read; add a role, prerequisites or text to write it
            role: The role that it is for; on its own, shows that role's tree
            requires: Stunts that must be learned first, separated by commas, or none
            text: What it does
        """
        await respond(interaction, trees.stunt_command(character, name, role, requires, text))

    @app_commands.command()
    async def point(
        self,
        interaction: Interaction,
        grant: Range[int, -99, 99] | None = None,
        reason: str | None = None,
        character: Hero | None = None,
    ) -> None:
        """Spend a Fudge point to shift your last roll up a level. The GM grants them here too.

        Args:
            grant: GM: give this many to the character named, or else to the whole party
            reason: Spend it on this instead of a roll; with grant, why they were earned
        """
        await respond(interaction, points.point_command(character, grant, reason))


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
        character: Hero | None = None,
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
        call = RollContest(
            character=character,
            level=level,
            foe=against_level,
            scale=scale,
            against_scale=against_scale,
            opponent=opponent,
            edge=_edge(edge),
            against_edge=_edge(against_edge),
        )
        await respond(interaction, call, hidden=hidden)

    @app_commands.command()
    async def check(
        self,
        interaction: Interaction,
        level: OwnSide,
        difficulty: Word,
        scale: Word | None = None,
        difficulty_scale: Word | None = None,
        edge: EdgeName | None = None,
        character: Hero | None = None,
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
        call = RollScaleCheck(
            character=character,
            level=level,
            difficulty=difficulty,
            scale=scale,
            difficulty_scale=difficulty_scale,
            edge=_edge(edge),
        )
        await respond(interaction, call, hidden=hidden)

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
        call = ShowLadder(
            character=character,
            level=level,
            against_level=against_level,
            scale=scale,
            against_scale=against_scale,
            opponent=opponent,
        )
        await respond(interaction, call)


COGS = (Fudge, Scale)
