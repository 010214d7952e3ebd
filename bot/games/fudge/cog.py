"""The slash commands of Fudge PbtA and Fudge Scale."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cards.card import Action
from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.games.fudge import autocomplete
from bot.games.fudge.actions import (
    Aid,
    CreateCharacter,
    DealHarm,
    GrantAdvances,
    GrantPoints,
    Heal,
    RollApproach,
    RollContest,
    RollScaleCheck,
    ShowAdvances,
    ShowLadder,
    ShowStunt,
    ShowTree,
    SpendPoint,
    WriteStunt,
)
from rules.dice.fudge import Edge

Playable = Transform[str, Suggested(autocomplete.PLAYABLE)]
Visible = Transform[str, Suggested(autocomplete.VISIBLE)]
Target = Transform[str, Suggested(autocomplete.TARGETS)]
RoleName = Transform[str, Suggested(autocomplete.ROLES)]
ApproachName = Transform[str, Suggested(autocomplete.APPROACHES)]
Word = Transform[str, Suggested(autocomplete.LADDER_WORDS)]
Rolled = Transform[str, Suggested(autocomplete.ROLLED)]
Stunt = Transform[str, Suggested(autocomplete.STUNTS)]
RoleStunt = Transform[str, Suggested(autocomplete.ROLE_STUNTS)]
Prerequisites = Transform[str, Suggested(autocomplete.PREREQUISITES)]
EffectText = Transform[str, Suggested(autocomplete.EFFECTS)]
OwnSide = Transform[str, Suggested(autocomplete.OWN_SIDE)]
RivalSide = Transform[str, Suggested(autocomplete.RIVAL_SIDE)]
EdgeName = Literal["advantage", "disadvantage"]


def edge_of(name: EdgeName | None) -> Edge | None:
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
        approaches: Range[str, 1, 4000] | None = None,
    ) -> None:
        """Make a Fudge character. A name and a role are enough.

        Args:
            name: The character's name
            role: Their role, which picks any approaches that you leave out
            great: Their best approach
            good: Their second best approach
            mediocre: Their worst approach; the other three are Fair
            npc: GM: make an NPC, with secret ratings
            scale: Their size, if not Fair like most people's. A larger one waits for the GM
            approaches: Paste them, in numbers or ladder words. A Fate Accelerated block works too
        """
        action = CreateCharacter(
            name=name,
            role=role,
            great=great,
            good=good,
            mediocre=mediocre,
            npc=npc,
            scale=scale,
            approaches=approaches,
        )
        await respond(interaction, action)

    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        approach: Rolled,
        stunt: Stunt | None = None,
        edge: EdgeName | None = None,
        d6: bool = False,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll an approach, for a full success, a partial one or a failure.

        Args:
            approach: How you do it, or a ladder word such as Good if you have no sheet
            stunt: What you do, such as Attack or Investigate
            edge: Advantage ignores one minus, and Disadvantage one plus
            d6: Roll ordinary six-sided dice
        """
        action = RollApproach(
            character=character, approach=approach, stunt=stunt, edge=edge_of(edge), d6=d6
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def aid(
        self,
        interaction: Interaction,
        target: Target,
        approach: Rolled,
        hinder: bool = False,
        edge: EdgeName | None = None,
        d6: bool = False,
        character: Playable | None = None,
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
        action = Aid(
            character=character,
            target=target,
            approach=approach,
            hinder=hinder,
            edge=edge_of(edge),
            d6=d6,
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    async def stunt(
        self,
        interaction: Interaction,
        name: RoleStunt | None = None,
        role: RoleName | None = None,
        requires: Prerequisites | None = None,
        text: str | None = None,
        character: Visible | None = None,
        effect: EffectText | None = None,
    ) -> None:
        """Browse and learn role stunts, or write one.

        Args:
            name: A stunt to read; add a role, prerequisites or text to write it
            role: The role that it is for; on its own, shows that role's tree
            requires: Stunts that must be learned first, separated by commas, or none
            text: What it does
            effect: What it does to the dice, such as Advantage on Quick Defend, or none
        """
        action: Action = ShowTree(character=character, role=role)
        if requires or text or effect or (name and role):
            action = WriteStunt(
                name=name or "", role=role, requires=requires, text=text, effect=effect
            )
        elif name:
            action = ShowStunt(character=character, name=name)
        await respond(interaction, action)

    @app_commands.command()
    async def point(
        self,
        interaction: Interaction,
        grant: Range[int, -99, 99] | None = None,
        reason: str | None = None,
        character: Playable | None = None,
    ) -> None:
        """Spend a Fudge point to shift your last roll up a level. The GM grants them here too.

        Args:
            grant: GM: give this many to the character named, or else to the whole party
            reason: Spend it on this instead of a roll; with grant, why they were earned
        """
        action: Action = SpendPoint(character=character, reason=reason)
        if grant is not None:
            action = GrantPoints(character=character, amount=grant, reason=reason)
        await respond(interaction, action)

    @app_commands.command()
    async def harm(
        self, interaction: Interaction, amount: Range[int, 1, 99], character: Playable | None = None
    ) -> None:
        """Mark a wound on your character. The GM can harm anyone.

        Args:
            amount: 1-2 is a Scratch, 3-4 Hurt, 5-6 Very Hurt, 7-8 Incapacitated, 9+ Near Death
        """
        await respond(interaction, DealHarm(character=character, amount=amount))

    @app_commands.command()
    async def heal(self, interaction: Interaction, character: Playable | None = None) -> None:
        """Lighten the worst wound by a level."""
        await respond(interaction, Heal(character=character))

    @app_commands.command()
    async def advance(
        self,
        interaction: Interaction,
        grant: Range[int, -99, 99] | None = None,
        character: Playable | None = None,
    ) -> None:
        """Spend advances to raise an approach or learn a stunt. The GM grants them here too.

        Args:
            grant: GM: give this many to the character named, or else to the whole party
        """
        action: Action = ShowAdvances(character=character)
        if grant is not None:
            action = GrantAdvances(character=character, amount=grant)
        await respond(interaction, action)


class Scale(commands.GroupCog):
    """Fudge rolls between things of different sizes."""

    @app_commands.command()
    async def contest(
        self,
        interaction: Interaction,
        level: OwnSide | None = None,
        against_level: RivalSide | None = None,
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
            against_level: Their level, if not the approach that you use; or a character
            scale: Your size, if not Fair or your character's own
            against_scale: Their size, if not Fair or their character's own
            opponent: Whom you oppose
            edge: Advantage or Disadvantage for you
            against_edge: Advantage or Disadvantage for them
        """
        action = RollContest(
            character=character,
            level=level or "",
            foe=against_level or "",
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
            against_level: Their level, if not the approach that you use; or a character
            scale: Your size, if not Fair or your character's own
            against_scale: Their size, if not Fair or their character's own
            opponent: Whom you oppose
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


COGS = (Fudge, Scale)
