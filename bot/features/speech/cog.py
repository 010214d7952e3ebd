"""/say."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Playable, Suggested
from bot.discord_io.respond import Interaction, respond
from bot.features.speech import autocomplete
from bot.features.speech.actions import OpenSpeechForm, Say
from bot.features.speech.brackets import LONGEST_TEXT

Voice = Transform[str, Suggested(autocomplete.VOICES)]
Listeners = Transform[str, Suggested(autocomplete.LISTENERS)]


class Speech(commands.Cog):
    @app_commands.command()
    @app_commands.rename(voice="as")
    async def say(
        self,
        interaction: Interaction,
        text: Range[str, 1, LONGEST_TEXT] | None = None,
        character: Playable | None = None,
        voice: Voice | None = None,
        to: Listeners | None = None,
    ) -> None:
        """Speak or whisper in a character's voice. The GM can narrate.

        Args:
            text: The words, with any rolls in [[double brackets]]. Leave it out for paragraphs
            voice: For the GM: Narrator, or any name to speak under
            to: Whisper to these characters, with commas between them, or to the GM
        """
        if text:
            await respond(interaction, Say(character=character, text=text, voice=voice, to=to))
        else:
            await respond(interaction, OpenSpeechForm(character=character, voice=voice, to=to))


COGS = (Speech,)
