"""Speaking and whispering, and editing or deleting what was said."""

from dataclasses import replace

from bot.cards.audience import Audience
from bot.cards.card import Card, Form
from bot.cards.markup import for_everyone
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import live_cards
from bot.engine.live.live_cards import LiveCard
from bot.engine.pipeline import history
from bot.engine.play import changes
from bot.features.speech import brackets, inline_rolls, speakers, views, whispers
from bot.features.speech.actions import (
    DeleteSpeech,
    EditSpeech,
    OpenEditForm,
    OpenSpeechForm,
    ReadWhisper,
    Say,
)
from bot.features.speech.speakers import Speaker
from bot.features.speech.state import EDITABLE_DAYS, SPEECH, UNREAD, InlineRoll, Speech
from rules.model import Model
from rules.prose import BRACKETS
from rules.random_tables import is_dice
from rules.refusal import Refusal
from rules.text import fold, is_blank
from storage.journal import Entry

_DICE_ALONE = "unsaid"  # the kind of live card that an undone speech with rolls becomes


@handles(OpenSpeechForm, read_only=True)
def open_speech_form(context: Context, action: OpenSpeechForm) -> Form:
    speaker = speakers.find(context, action.character, action.voice)
    if action.to:
        whispers.listeners(context, action.to)  # so that a slip is refused before any typing
    return views.speech_form(speaker, action.to)


@handles(Say)
def say(context: Context, action: Say) -> Card:
    text, character = brackets.read_text(action.text), action.character
    if not (character or action.voice):
        character = inline_rolls.only_roller(context, text)
    speaker = speakers.find(context, character, action.voice)
    to = whispers.listeners(context, action.to) if action.to else None
    if is_blank(text):
        raise Refusal("There is nothing to say. Type some words.")
    made = inline_rolls.roll_all_in(context, speaker, text, whispered=bool(to))
    context.log_as_speech()
    speakers.remember(context, speaker.voice)

    key = context.caller.interaction
    speech = Speech(
        speaker=context.user,
        channel=context.caller.channel,
        character=speaker.hero.ref if speaker.hero else "",
        text=text,
        rolls=made.rolls,
        voice=speaker.voice,
        to=to.names if to else "",
        links=made.links,
    )
    moved = [change for each, change in changes.moved(context) if not each.secret]
    SPEECH.put(context, speech.but(rolls=tuple(map(_public, made.rolls)), changes=moved), str(key))
    card = views.speech_card(context, speaker, speech, key)
    if to:
        if context.in_prep and to.members:
            context.reply_in(context.home)
        sign = views.whisper_sign(
            context, speaker, to, key, whispers.await_readers(context, key, to)
        )
        card = replace(card, private=True, audience=Audience(members=to.members), also=[sign])
    return card.plus(
        also=[*made.following, *views.only_words(made.unknown), *views.disguise(speaker)]
    )


@handles(ReadWhisper)
def read_whisper(context: Context, action: ReadWhisper) -> Card:
    """The log says who may read it, and still has the words once they can no longer be edited."""
    logged = history.hidden_text(context, action.speech)
    if logged is None:
        raise Refusal("That whisper is not for you.")
    whispers.mark_read(context, action.speech)
    speech = SPEECH.get(context, str(action.speech))
    speaker = _speaker(context, speech) if speech else None
    if logged and speech and speaker:
        return views.whisper_read(context, speaker, speech, action.speech)
    title, *lines = (logged or "That whisper has been deleted").split("\n")
    return Card(title, lines, private=True)


@handles(OpenEditForm, read_only=True)
def open_edit_form(context: Context, action: OpenEditForm) -> Form:
    speech, _speaker = _editable(context, action.speech)
    return views.edit_form(speech, action.speech)


@handles(EditSpeech)
def edit_speech(context: Context, action: EditSpeech) -> Card:
    """No text is refused, since a form that is sent again could not reach the speech's message."""
    speech, speaker = _editable(context, action.speech)
    text = brackets.read_text(action.text)
    if is_blank(text) or text == speech.text:
        return views.unedited()
    first_text = (speech.first_text or speech.text) if speech.rolls else ""
    rolled = {fold(roll.typed) for roll in speech.rolls}
    titles = [typed for typed in BRACKETS.findall(text)[:15] if fold(typed) not in rolled]
    links = [title for title in titles if not is_dice(title)]
    speech = speech.but(text=text, first_text=first_text, links=links)
    return views.edited(_revise(context, speaker, speech, action.speech), speech)


@handles(DeleteSpeech)
def delete_speech(context: Context, action: DeleteSpeech) -> Card:
    """A player's dice stay, or a bad roll could be made again. The GM deletes everything."""
    speech = SPEECH.get(context, str(action.speech))
    is_gm = context.is_gm and context.caller.channel == action.channel
    if context.user != action.speaker and not is_gm:
        raise Refusal("Only whoever posted that, or the GM, can delete it.")
    speaker = _speaker(context, speech) if speech else None
    if speech and speech.rolls and speaker and not is_gm:
        if not speech.text:
            raise Refusal("Only the GM can delete the dice.")
        wordless = speech.but(text="", first_text="", links=())
        return views.deleted(speech, _revise(context, speaker, wordless, action.speech))
    SPEECH.drop(context, str(action.speech))
    if speech and speech.to:
        UNREAD.drop(context, str(action.speech))
    history.amend(context, action.speech, None)
    return views.deleted(speech, None)


def take_back(context: Context, entry: Entry) -> Card | None:
    """Undo the caller's own speech, as Delete does. Return None if it has no words left."""
    key = entry.interaction
    speech = SPEECH.get(context, str(key))
    if speech is None or not speech.text:
        return None
    card = delete_speech(
        context, DeleteSpeech(speech=key, speaker=speech.speaker, channel=speech.channel)
    )
    if entry.message and not speech.to:
        kind = _DICE_ALONE if SPEECH.get(context, str(key)) else live_cards.UNDONE
        posted = LiveCard(channel=entry.channel or speech.channel, message=entry.message)
        live_cards.edit_once(context, f"{kind}:{key}", posted)
    title = f"Your {'whisper' if speech.to else 'speech'} is taken back"
    stay = ["Its dice stand."] if SPEECH.get(context, str(key)) else []
    return Card(title, [*stay, *card.lines], private=True)


@live_cards.draws(_DICE_ALONE)
def _dice_alone(context: Context, key: str) -> Card | None:
    speech = SPEECH.get(context, key)
    speaker = _speaker(context, speech) if speech else None
    return views.dice_alone(context, speaker, speech, int(key)) if speech and speaker else None


def _speaker(context: Context, speech: Speech) -> Speaker | None:
    if speech.voice:
        return Speaker(voice=speech.voice)
    hero = characters.by_ref(context, Model, speech.character)
    return Speaker(hero) if hero else None


def _editable(context: Context, key: int) -> tuple[Speech, Speaker]:
    speech = SPEECH.get(context, str(key))
    if speech is None or not speech.text:
        raise Refusal(f"That has been deleted, or is over {EDITABLE_DAYS} days old.")
    if speech.speaker != context.user:
        raise Refusal("Only whoever posted that can edit it.")
    speaker = _speaker(context, speech)
    if speaker is None:
        raise Refusal("That character is no longer in play.")
    return speech, speaker


def _revise(context: Context, speaker: Speaker, speech: Speech, key: int) -> Card:
    SPEECH.put(context, speech, str(key))
    card = views.revised_card(context, speaker, speech, key)
    history.amend(context, key, card)
    return card


def _public(roll: InlineRoll) -> InlineRoll:
    working = tuple(filter(None, map(for_everyone, roll.working)))
    return roll.but(result=for_everyone(roll.result), working=working)
