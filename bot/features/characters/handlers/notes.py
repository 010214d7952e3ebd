"""Writing a character's note."""

from bot.cards.card import Card, Form
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.features.characters.actions import OpenNoteForm, WriteNote
from bot.features.characters.views import notes as views
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NOTE_LIMIT


@handles(OpenNoteForm, read_only=True)
def open_form(context: Context, action: OpenNoteForm) -> Form:
    return views.form(characters.acting(context, Model, action.character))


@handles(WriteNote)
def write(context: Context, action: WriteNote) -> Card:
    hero, text = characters.acting(context, Model, action.character), action.text.strip()
    if len(text) > NOTE_LIMIT:
        raise Refusal(
            f"A note can have {NOTE_LIMIT:,} characters at most; that one has {len(text):,}."
        )
    old = hero.profile.note
    hero.amend(note=text)
    return views.written(hero, old, text)
