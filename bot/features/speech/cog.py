"""/say."""

from discord import app_commands
from discord.ext import commands

from bot.discord_io.autocomplete import Playable
from bot.discord_io.respond import Interaction, respond
from bot.features.speech.actions import OpenSpeechForm, Say


class Speech(commands.Cog):
    @app_commands.command()
    async def say(
        self, interaction: Interaction, text: str | None = None, character: Playable | None = None
    ) -> None:
        """Post in a character's voice, with their name and portrait.

        Args:
            text: The words, with any rolls in [[double brackets]]. Leave it out for paragraphs
        """
        if text:
            await respond(interaction, Say(character=character, text=text))
        else:
            await respond(interaction, OpenSpeechForm(character=character))


COGS = (Speech,)
