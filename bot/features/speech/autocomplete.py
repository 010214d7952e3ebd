"""The voices that a GM has used, and whom to whisper to."""

from bot.engine.core.context import Context
from bot.engine.play.autocomplete import Options, Suggester
from bot.features.journal.autocomplete import party_list
from bot.features.speech import speakers
from bot.features.speech.state import NARRATOR


def _voices(context: Context, _options: Options) -> list[str]:
    return [NARRATOR, *speakers.recent_voices(context)] if context.is_gm else []


VOICES = Suggester(_voices)
LISTENERS = party_list("to", "GM")
