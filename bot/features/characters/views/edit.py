"""The menus and forms for editing a field, a note or a portrait, and the news of each edit."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import command, small
from bot.engine.cast import portraits
from bot.engine.core.character import Character
from bot.engine.play.games import game_of
from bot.features.characters import fields, values
from bot.features.characters.actions import BrowseFields, EditField, OpenFieldForm, WriteNote
from bot.features.characters.fields import Change, Node, shown
from rules.model import Model
from rules.text import NOTE_LIMIT, clip

_LONGEST_SHOWN = 200
_MOST_PARTS = 8 * MOST_OPTIONS


def menu(hero: Character[Any], node: Node) -> Card:
    """A group's parts to choose from, a field's choices, or a button that opens its form."""
    parts, choices = node.parts(), node.choices
    options = [Option(p.names[-1], p.label, shown(p.value)) for p in parts[:_MOST_PARTS]]
    picks = [Option(each, each, chosen=each == shown(node.value)) for each in choices]
    controls: list[Control] = [
        Select("Choose a field", BrowseFields(character=hero.ref), "field", options),
        Select("Choose a value", _setting(hero, node), "value", picks),
    ]
    lines, open_form = [], OpenFieldForm(character=hero.ref, field=node.label)
    if not (parts or choices):
        lines = [f"Now: {clip(shown(node.value), _LONGEST_SHOWN)}"]
        controls.append(Button("Type a value", open_form, "primary"))
    elif node.path and isinstance(node.value, BaseModel):
        controls.append(Button("Type several", open_form))
    elif isinstance(node.value, Mapping):
        controls.append(Button("Add, or type several", open_form))
    if node.removable or (parts and node.kind.optional):
        controls.append(Button("Remove", _setting(hero, node, "none"), "danger", once="x"))
    if node.path:
        controls.append(Button("All fields", BrowseFields(character=hero.ref)))
    return Card(
        f"Edit {hero.name}: {node.title}" if node.path else f"Edit {hero.name}",
        lines,
        accent=game_of(hero).accent,
        controls=controls,
        private=True,
        replace=True,
    )


def form(hero: Character[Any], node: Node) -> Form:
    text, hint = values.template(node)[: values.LONGEST], ""
    if node.kind.items:
        hint = "Put commas between them"
    elif node.kind.is_group:
        hint = "name: value"
    long = node.kind.is_group or "\n" in text
    box = Field(node.title, "value", text, hint, values.LONGEST, required=False, long=long)
    return Form(f"Edit {hero.name}", _setting(hero, node), [box])


def _setting(hero: Character[Any], node: Node, value: str = "") -> EditField:
    return EditField(character=hero.ref, field=node.label, value=value)


def unchanged(hero: Character[Any], node: Node) -> Card:
    return Card(f"{hero.name}'s {node.title} is unchanged", private=True)


def edited(hero: Character[Any], node: Node, old: Model, new: Model, also: Sequence[Card]) -> Card:
    game = game_of(hero)
    changes = list(fields.changes(fields.root(old), fields.root(new)))
    if len(changes) == 1 and _is_announced(hero, changes[0], old, new):
        changes = []
    lines = [f"{title}: {_brief(was)} → {_brief(now)}" for title, was, now in changes]
    return Card(
        f"{hero.name}'s sheet is edited: {node.title}",
        pages.first(lines, pages.ROOM // 2),
        accent=game.accent,
        about=hero,
        also=also,
    )


def _is_announced(hero: Character[Any], change: Change, old: Model, new: Model) -> bool:
    """Whether the engine will say the same, as the change of a tracked stat."""
    before, after = (game_of(hero).tracked_stats(sheet) for sheet in (old, new))
    moves = [(shown(before[name]), shown(after[name])) for name in before if name in after]
    return not isinstance(change.was, bool) and (shown(change.was), shown(change.now)) in moves


def _brief(value: Any) -> str:
    return clip(shown(value), _LONGEST_SHOWN)


def note_form(hero: Character[Any], text: str, *, secret: bool, add: bool) -> Form:
    note = "note for the GM alone" if secret else "note"
    label = f"Add to the {note}" if add else f"The {note}"
    hint = "" if add else "Leave it empty to remove the note"
    box = Field(label, "text", text, hint, NOTE_LIMIT, required=add, long=True)
    return Form(hero.name, WriteNote(character=hero.ref, text="", secret=secret, add=add), [box])


def written(hero: Character[Any], old: str, new: str) -> Card:
    if new == old:
        return Card(f"{hero.name}'s note is unchanged", private=True)
    title = f"{hero.name} has a new note" if new else f"{hero.name}'s note is removed"
    lines = [new] if new else []
    if old:
        lines.append(small(f"It was: {clip(' '.join(old.split()), 200)}"))
    return Card(title, lines, accent=game_of(hero).accent, private=hero.is_npc)


def added(hero: Character[Any], text: str) -> Card:
    return Card(
        f"Added to {hero.name}'s note", [text], accent=game_of(hero).accent, private=hero.is_npc
    )


def secret_written(hero: Character[Any], *, removed: bool, added: str) -> Card:
    """It repeats only what a player has added, which is thus in their own log and export."""
    if removed:
        return Card(f"{hero.name}'s secret note is removed", private=True)
    who = f"Only this table's GM sees it, with {command('sheet')}."
    return Card(
        f"{hero.name}'s secret note is saved", [*added.splitlines(), small(who)], private=True
    )


def portrait(hero: Character[Any]) -> Card:
    picture = portraits.of(hero)
    title = f"{hero.name} has a new portrait" if picture else f"{hero.name}'s portrait is removed"
    return Card(title, accent=game_of(hero).accent, portrait=picture, about=hero)
