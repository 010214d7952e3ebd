"""/gm."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested, for_person
from bot.discord_io.respond import Interaction, respond
from bot.engine.play.forecasts import ShowForecast
from bot.engine.play.groups import WHOM
from bot.engine.play.screens import ShowScreen
from bot.features.forecast.autocomplete import FOES
from bot.features.homebrew.actions import ShowHomebrew, WriteHomebrew
from bot.features.homebrew.autocomplete import KINDS, NAMES
from bot.features.packs.actions import ShowPacks
from bot.features.packs.cog import previewing
from bot.features.refills.actions import ChooseRefills, Refill
from bot.features.refills.autocomplete import REFILLS
from bot.features.requests.actions import AskForRoll
from bot.features.requests.autocomplete import CLOCKS, ROLLS
from bot.features.tables import autocomplete
from bot.features.tables.actions import (
    AddGm,
    RemoveGm,
    SetHouseRule,
    ShowHouseRules,
)

ClockName = Transform[str, Suggested(CLOCKS)]
Whom = Transform[str, Suggested(WHOM)]
Foes = Transform[str, Suggested(FOES)]
Roll = Transform[str, Suggested(ROLLS)]
RefillName = Transform[str, Suggested(REFILLS)]
HomebrewKind = Transform[str, Suggested(KINDS)]
HomebrewName = Transform[str, Suggested(NAMES)]
RuleName = Transform[str, Suggested(autocomplete.RULE_NAMES)]
RuleValue = Transform[str, Suggested(autocomplete.RULE_VALUES)]


class Gm(commands.GroupCog):
    """Running a table."""

    def __init__(self) -> None:
        self._reading = asyncio.Lock()

    @app_commands.command()
    async def screen(self, interaction: Interaction) -> None:
        """GM: see the table in private, and run it by tapping."""
        await respond(interaction, ShowScreen())

    @app_commands.command()
    async def add(self, interaction: Interaction, member: discord.User) -> None:
        """Make someone a GM of this table.

        Args:
            member: The new GM
        """
        await respond(interaction, for_person(member, AddGm(user=member.id)))

    @app_commands.command()
    async def remove(self, interaction: Interaction, member: discord.User) -> None:
        """Stop someone being a GM of this table.

        Args:
            member: The GM to remove
        """
        await respond(interaction, RemoveGm(user=member.id))

    @app_commands.command()
    async def ask(
        self,
        interaction: Interaction,
        roll: Roll | None = None,
        character: Whom | None = None,
        target: Range[int, 1, 300] | None = None,
        reason: str | None = None,
        damage: str | None = None,
        half: bool = False,
        hidden: bool = False,
        clock: ClockName | None = None,
    ) -> None:
        """GM: ask for a roll with a button that keeps, and collect the results.

        Args:
            roll: What to roll. Anyone who lacks it chooses from their own sheet
            character: Ask only these: names between commas, or a game. Left out, the party
            target: The target number or difficulty, in games that have one
            reason: What is at stake
            damage: What each one takes on a failure, such as 3 or 2d6 fire
            half: A success halves the damage, and does not avoid it
            hidden: Only each player and you see their result
            clock: A clock that each result ticks
        """
        action = AskForRoll(
            roll=roll,
            target=character,
            number=target,
            reason=reason,
            damage=damage,
            half=half,
            hidden=hidden,
            clock=clock,
        )
        await respond(interaction, action)

    @app_commands.command()
    async def forecast(self, interaction: Interaction, foes: Foes | None = None) -> None:
        """GM: see in private how a fight is likely to go.

        Args:
            foes: Names or groups, between commas. Left out, the fight here or every foe
        """
        await respond(interaction, ShowForecast(foes=foes))

    @app_commands.command()
    async def refresh(
        self,
        interaction: Interaction,
        what: RefillName | None = None,
        character: Whom | None = None,
    ) -> None:
        """GM: refill dice, hit points and pools.

        Args:
            what: What to refill, with commas between. Leave it out to tick from a list
            character: Only these: names between commas, or a game. Left out, the party
        """
        action = Refill(what=what, target=character) if what else ChooseRefills(target=character)
        await respond(interaction, action)

    @app_commands.command()
    async def homebrew(
        self,
        interaction: Interaction,
        kind: HomebrewKind | None = None,
        name: HomebrewName | None = None,
        details: Range[str, 1, 1000] | None = None,
    ) -> None:
        """Show this table's own clans, powers, roles and more. The GM can add to them.

        Args:
            kind: A clan, specialty, power, role, move or ability
            name: What it is called
            details: Such as a clan's Disciplines. Leave it out to fill in a form
        """
        if details:
            await respond(interaction, WriteHomebrew(kind=kind, name=name, details=details))
        else:
            await respond(interaction, ShowHomebrew(kind=kind, name=name))

    @app_commands.command()
    async def houserule(
        self, interaction: Interaction, rule: RuleName | None = None, value: RuleValue | None = None
    ) -> None:
        """Show this table's house rules. The GM can change them.

        Args:
            rule: Which rule to explain or change
            value: Its new value
        """
        action = SetHouseRule(rule=rule, value=value) if value else ShowHouseRules(rule=rule)
        await respond(interaction, action)

    @app_commands.command()
    async def pack(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """GM: run a ready one-shot, add a pack or your notes, or export your prep.

        Args:
            file: A pack in TOML, or notes in Markdown. You see what it holds before it is added
        """
        asked = previewing(interaction, file, self._reading) if file else ShowPacks()
        await respond(interaction, asked)
