"""Speaking as a character, and editing or deleting what was said."""

from typing import Any

from bot.cards.card import Card, Form
from bot.cards.markup import for_everyone
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.pipeline import history
from bot.engine.play import changes
from bot.features.speech import brackets, inline_rolls, views
from bot.features.speech.actions import (
    DeleteSpeech,
    EditSpeech,
    OpenEditForm,
    OpenSpeechForm,
    Say,
)
from bot.features.speech.state import EDITABLE_DAYS, SPEECH, InlineRoll, Speech
from rules.model import Model
from rules.refusal import Refusal
from rules.text import is_blank


@handles(OpenSpeechForm, read_only=True)
def open_speech_form(context: Context, action: OpenSpeechForm) -> Form:
    return views.speech_form(characters.acting(context, Model, action.character))


@handles(Say)
def say(context: Context, action: Say) -> Card:
    hero = characters.acting(context, Model, action.character)
    text = brackets.read_text(action.text)
    if is_blank(text):
        raise Refusal("There is nothing to say. Type some words.")
    made = [inline_rolls.roll(context, hero, typed) for typed in brackets.rolls_in(text)]
    rolls = tuple(roll for roll, _ in made)
    context.log_as_speech()

    key = context.caller.interaction
    speech = Speech(
        speaker=context.user,
        channel=context.caller.channel,
        character=hero.ref,
        text=text,
        rolls=rolls,
    )
    moved = [change for each, change in changes.moved(context) if not each.secret]
    SPEECH.put(context, speech.but(rolls=tuple(map(_public, rolls)), changes=moved), str(key))
    following = [card for _, cards in made for card in cards]
    return views.speech_card(hero, speech, key).plus(also=following)


@handles(OpenEditForm, read_only=True)
def open_edit_form(context: Context, action: OpenEditForm) -> Form:
    speech, _hero = _editable(context, action.speech)
    return views.edit_form(speech, action.speech)


@handles(EditSpeech)
def edit_speech(context: Context, action: EditSpeech) -> Card:
    """No text is refused, since a form that is sent again could not reach the speech's message."""
    speech, hero = _editable(context, action.speech)
    text = brackets.read_text(action.text)
    if is_blank(text) or text == speech.text:
        return views.unedited()
    first_text = (speech.first_text or speech.text) if speech.rolls else ""
    speech = speech.but(text=text, first_text=first_text)
    return views.edited(_revise(context, hero, speech, action.speech), speech)


@handles(DeleteSpeech)
def delete_speech(context: Context, action: DeleteSpeech) -> Card:
    """A player's dice stay, or a bad roll could be made again. The GM deletes everything."""
    speech = SPEECH.get(context, str(action.speech))
    is_gm = context.is_gm and context.caller.channel == action.channel
    if context.user != action.speaker and not is_gm:
        raise Refusal("Only whoever posted that, or the GM, can delete it.")
    hero = characters.by_ref(context, Model, speech.character) if speech else None
    if speech and speech.rolls and hero and not is_gm:
        if not speech.text:
            raise Refusal("Only the GM can delete the dice.")
        wordless = speech.but(text="", first_text="")
        return views.deleted(speech, _revise(context, hero, wordless, action.speech))
    SPEECH.drop(context, str(action.speech))
    history.amend(context, action.speech, None)
    return views.deleted(speech, None)


def _editable(context: Context, key: int) -> tuple[Speech, Character[Any]]:
    speech = SPEECH.get(context, str(key))
    if speech is None or not speech.text:
        raise Refusal(f"That has been deleted, or is over {EDITABLE_DAYS} days old.")
    if speech.speaker != context.user:
        raise Refusal("Only whoever posted that can edit it.")
    hero = characters.by_ref(context, Model, speech.character)
    if hero is None:
        raise Refusal("That character is no longer in play.")
    return speech, hero


def _revise(context: Context, hero: Character[Any], speech: Speech, key: int) -> Card:
    SPEECH.put(context, speech, str(key))
    card = views.revised_card(hero, speech, key)
    history.amend(context, key, card)
    return card


def _public(roll: InlineRoll) -> InlineRoll:
    working = tuple(filter(None, map(for_everyone, roll.working)))
    return roll.but(result=for_everyone(roll.result), working=working)
