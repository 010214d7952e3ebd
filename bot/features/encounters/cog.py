"""The /encounter commands."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.engine.play.encounters.actions import (
    AddToEncounter,
    EndEncounter,
    EndTurn,
    RemoveFromEncounter,
    ShowEncounter,
    StartEncounter,
)
from bot.features.encounters import autocomplete
from rules.turn_order import Side

Agents = Transform[str, Suggested(autocomplete.PARTY)]
Foes = Transform[str, Suggested(autocomplete.FOES)]
Outside = Transform[str, Suggested(autocomplete.OUTSIDE)]
Inside = Transform[str, Suggested(autocomplete.INSIDE)]


class Encounter(commands.GroupCog):
    """Initiative and rounds, in the games that take turns."""

    @app_commands.command()
    async def start(
        self, interaction: Interaction, foes: Foes | None = None, agents: Agents | None = None
    ) -> None:
        """GM: roll initiative and post the live encounter card.

        Args:
            foes: Names or groups, between commas. Left out, every foe who is standing
            agents: Names, allied NPCs too, between commas. Left out, the whole party
        """
        await respond(interaction, StartEncounter(agents=agents, foes=foes))

    @app_commands.command()
    async def add(
        self, interaction: Interaction, character: Outside | None = None, side: Side | None = None
    ) -> None:
        """Join the encounter, or as GM bring anyone in.

        Args:
            character: Names or groups, between commas
            side: GM: whom they fight for. Left out, NPCs join the foes
        """
        await respond(interaction, AddToEncounter(character=character, side=side))

    @app_commands.command()
    async def remove(self, interaction: Interaction, character: Inside | None = None) -> None:
        """Leave the encounter, or as GM take anyone out.

        Args:
            character: Names or groups, between commas
        """
        await respond(interaction, RemoveFromEncounter(character=character))

    @app_commands.command()
    async def next(self, interaction: Interaction) -> None:
        """End this turn and call whoever is up next."""
        await respond(interaction, EndTurn())

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Post the live encounter card here."""
        await respond(interaction, ShowEncounter())

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the encounter, and whatever lasts only as long as it does."""
        await respond(interaction, EndEncounter())


COGS = (Encounter,)
