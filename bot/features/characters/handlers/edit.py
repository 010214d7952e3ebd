"""Correcting any field of a sheet, by name or by tapping, and a character's notes and portrait."""

from typing import Any

from bot.cards.card import Answer, Card, Form
from bot.engine.cast import characters, portraits
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import gains, scenes
from bot.engine.play.games import game_of, sheet_in_play
from bot.features.characters import fields, secret_notes, values
from bot.features.characters.actions import (
    BrowseFields,
    EditField,
    OpenFieldForm,
    OpenNoteForm,
    SetPortrait,
    WriteNote,
)
from bot.features.characters.fields import Node
from bot.features.characters.views import edit as views
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NOTE_LIMIT, abridged, listing


@handles(BrowseFields, read_only=True)
def browse(context: Context, action: BrowseFields) -> Answer:
    hero = characters.acting(context, Model, action.character)
    sheet = sheet_in_play(hero)
    node = fields.find(sheet, action.field) if action.field else fields.root(sheet)
    if action.by_command and not (node.parts() or node.choices):
        return views.form(hero, node)
    return views.menu(hero, node)


@handles(OpenFieldForm, read_only=True)
def open_form(context: Context, action: OpenFieldForm) -> Form:
    hero = characters.acting(context, Model, action.character)
    return views.form(hero, fields.find(hero.sheet, action.field))


@handles(EditField)
def edit(context: Context, action: EditField) -> Card:
    hero = characters.acting(context, Model, action.character)
    if not action.field:
        raise Refusal("Say which field to change, or leave the value out to choose from a list.")
    old, in_play = hero.sheet, sheet_in_play(hero)
    node = fields.find(in_play, action.field)
    new = game_of(hero).homebrew.trimmed(values.changed(in_play, node, action.value))
    if new == old:
        return views.unchanged(hero, node)
    _require_allowed(context, hero, node, new)
    hero.save(new)
    gains.require_playable(hero)
    ratings = game_of(hero).ratings
    if gains.raises_wait(context) and (risen := gains.risen(ratings(old), ratings(new))):
        what = f"{hero.name} asks to raise a rating"
        gains.require_agreement(context, what, risen, action.agreed, field=node.label)
    return views.edited(hero, node, old, new, also=game_of(hero).edited(context, hero, old))


def _require_allowed(context: Context, hero: Character[Any], node: Node, new: Model) -> None:
    game, old = game_of(hero), hero.sheet
    if guarded := gains.regranted(game, old, new):
        context.require_gm(f"change {listing(abridged(guarded, 5))}")
    if game.portable(new) == game.portable(old):  # it is the table's bookkeeping
        context.require_gm(f"change {node.label}")
    if hero.profile.scene and fields.item_labels(old) - fields.item_labels(new):
        raise Refusal(  # the scene may refer to what is gone
            f"{hero.name} is in {scenes.whereabouts(hero)}. Until that ends, values can be"
            " corrected, but nothing can be removed or renamed."
        )


@handles(OpenNoteForm, read_only=True)
def open_note_form(context: Context, action: OpenNoteForm) -> Form:
    hero, add = characters.acting(context, Model, action.character), _adds(context, action)
    text = "" if add else _note(hero, secret=action.secret)
    return views.note_form(hero, text, secret=action.secret, add=add)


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
