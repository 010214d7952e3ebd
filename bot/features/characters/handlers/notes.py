"""A character's notes, and its portrait."""

from typing import Any

from bot.cards.card import Card, Form
from bot.engine.cast import characters, portraits
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.features.characters import secret_notes
from bot.features.characters.actions import OpenNoteForm, SetPortrait, WriteNote
from bot.features.characters.views import notes as views
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NOTE_LIMIT


@handles(OpenNoteForm, read_only=True)
def open_form(context: Context, action: OpenNoteForm) -> Form:
    hero, add = characters.acting(context, Model, action.character), _adds(context, action)
    text = "" if add else _note(hero, secret=action.secret)
    return views.form(hero, text, secret=action.secret, add=add)


@handles(WriteNote)
def write(context: Context, action: WriteNote) -> Card:
    hero, typed = characters.acting(context, Model, action.character), action.text.strip()
    add, is_told = _adds(context, action), action.secret and not context.is_gm
    old = "" if is_told else _note(hero, secret=action.secret)
    if add and not typed:
        raise Refusal("Type what to add to the note.")
    new = f"{old}\n{typed}".lstrip() if add else typed
    if len(new) > NOTE_LIMIT:
        length = f"that would make {len(new):,}" if add and old else f"that one has {len(new):,}"
        raise Refusal(f"A note can have {NOTE_LIMIT:,} characters at most; {length}.")
    if action.secret:
        (secret_notes.add if is_told else secret_notes.write)(hero, new)
        return views.secret_written(hero, removed=not new, added=typed if is_told else "")
    hero.amend(note=new)
    return views.added(hero, typed) if add else views.written(hero, old, new)


def _adds(context: Context, action: OpenNoteForm | WriteNote) -> bool:
    """A player can tell the GM a secret, but not read or replace what is there."""
    return action.add or (action.secret and not context.is_gm)


def _note(hero: Character[Any], *, secret: bool) -> str:
    return secret_notes.parts(hero)[0] if secret else hero.profile.note


@handles(SetPortrait)
def set_portrait(context: Context, action: SetPortrait) -> Card:
    hero = characters.acting(context, Model, action.character)
    if not (action.webp or portraits.encoded(hero)):
        raise Refusal(f"{hero.name} has no portrait.")
    portraits.save(hero, action.webp)
    return views.portrait(hero)
