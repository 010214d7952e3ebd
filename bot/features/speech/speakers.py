"""Who speaks: a character, the narrator, a walk-on voice, or an NPC under a false name."""

from typing import Any, NamedTuple

from bot.cards.prose import without_dice
from bot.engine.cast import characters, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.features.speech.state import NARRATOR, VOICES, Voices
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, clip, fold, tidy

_MOST_VOICES = 24


class Speaker(NamedTuple):
    hero: Character[Any] | None = None  # who is seen to speak, unless it is a voice
    voice: str = ""
    disguised: Character[Any] | None = None  # the NPC behind the voice

    @property
    def name(self) -> str:
        return self.hero.name if self.hero else self.voice


def find(context: Context, character: str | None, voice: str | None) -> Speaker:
    if not voice:
        if not character and context.is_gm and not characters.has_seat(context, Model):
            return Speaker(voice=NARRATOR)
        return Speaker(characters.acting(context, Model, character))
    context.require_gm("narrate, or speak under another name")
    voice = clip(without_dice(tidy(voice, "A voice's name", NAME_LIMIT)), NAME_LIMIT)
    if fold(voice) == fold(NARRATOR):
        voice = NARRATOR
    if not character:
        return Speaker(voice=voice)
    # It must not become the command's actor, or searching the log for it would find this speech.
    npc = characters.target(context, Model, character)
    permissions.require_may_play(context, npc)
    if not npc.is_npc:
        raise Refusal(f"Only an NPC can speak under a false name, and {npc.name} is a player's.")
    return Speaker(voice=voice, disguised=npc)


def recent_voices(context: Context) -> tuple[str, ...]:
    voices = VOICES.get(context)
    return voices.recent if voices else ()


def remember(context: Context, voice: str) -> None:
    if voice not in ("", NARRATOR):
        others = [each for each in recent_voices(context) if fold(each) != fold(voice)]
        VOICES.put(context, Voices(recent=(voice, *others)[:_MOST_VOICES]))
