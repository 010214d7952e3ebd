"""Correcting any field of any sheet, by typing its name or by tapping down to it."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from pydantic import BaseModel

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Answer, Button, Card, Control, Field, Form, Option, Select
from bot.engine import characters, scenes
from bot.engine.autocomplete import Suggester
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import Game, game_of
from bot.engine.handlers import handles
from bot.engine.typed import word
from bot.features.characters import fields, values
from bot.features.characters.actions import BrowseFields, EditField, OpenFieldForm
from bot.features.characters.fields import Node, shown
from rules.model import Model
from rules.refusal import Refusal
from rules.text import clip, fold, listing

_LONGEST_VALUE, _LONGEST_SHOWN = 4000, 200


def granted(game: Game[Any], sheet: Model) -> dict[str, tuple[Any, Any]]:
    """The fields that only a GM may change: each one's value and default, by its path."""
    found = {}
    for path in game.gm_fields:
        *groups, name = path.split(".")
        holder: Any = sheet
        for group in groups:
            holder = getattr(holder, group, None)
        if declared := holder and type(holder).model_fields.get(name):
            found[path] = getattr(holder, name), declared.get_default(call_default_factory=True)
    return found


@handles(BrowseFields, read_only=True)
def browse(context: Context, action: BrowseFields) -> Answer:
    """A group's parts to choose from, a field's choices, or a form to type in."""
    hero = characters.acting(context, Model, action.character)
    node = fields.find(hero.sheet, action.field) if action.field else fields.root(hero.sheet)
    parts, choices = node.parts(), _choices(node)
    if not (parts or choices):
        return _form(hero, node)
    options = [
        Option(
            part.label.removeprefix(node.label).strip() or part.label, part.label, shown(part.value)
        )
        for part in parts[: 8 * MOST_OPTIONS]
    ]
    picks = [Option(each, each, chosen=each == shown(node.value)) for each in choices]
    controls: list[Control] = [
        Select("Choose a field", BrowseFields(character=hero.ref), "field", options),
        Select(
            "Choose a value",
            EditField(character=hero.ref, field=node.label, value=""),
            "value",
            picks,
        ),
    ]
    if action.field and isinstance(node.value, BaseModel | Mapping):
        label = "Type several" if isinstance(node.value, BaseModel) else "Add, or type several"
        controls.append(Button(label, OpenFieldForm(character=hero.ref, field=node.label)))
    if node.removable or (parts and node.kind.optional):
        controls.append(
            Button(
                "Remove",
                EditField(character=hero.ref, field=node.label, value="none"),
                "danger",
                once="x",
            )
        )
    if action.field:
        controls.append(Button("All fields", BrowseFields(character=hero.ref)))
    title = f"Edit {hero.name}: {node.label}" if action.field else f"Edit {hero.name}"
    return Card(title, accent=game_of(hero).accent, controls=controls, private=True, replace=True)


def _choices(node: Node) -> list[str]:
    if node.kind.plain or not node.kind.choices:
        return []
    return list(dict.fromkeys([*map(word, node.kind.choices), *["none"] * node.kind.optional]))


@handles(OpenFieldForm, read_only=True)
def form(context: Context, action: OpenFieldForm) -> Form:
    hero = characters.acting(context, Model, action.character)
    return _form(hero, fields.find(hero.sheet, action.field))


def _form(hero: Character[Any], node: Node) -> Form:
    text = values.template(node)[:_LONGEST_VALUE]
    long = node.kind.is_group or "\n" in text
    hint = "Put commas between them" if node.kind.items else "name: value" * node.kind.is_group
    box = Field(node.label, "value", text, hint, _LONGEST_VALUE, required=False, long=long)
    return Form(
        f"Edit {hero.name}", EditField(character=hero.ref, field=node.label, value=""), [box]
    )


@handles(EditField)
def edit(context: Context, action: EditField) -> Card:
    hero = characters.acting(context, Model, action.character)
    if not action.field:
        raise Refusal("Say which field to change, or leave the value out to choose from a list.")
    old, game = hero.sheet, game_of(hero)
    node = fields.find(old, action.field)
    new = values.changed(old, node, action.value)
    if new == old:
        return Card(f"{hero.name}'s {node.label} is unchanged", private=True)
    before, after = granted(game, old), granted(game, new)
    if guarded := [path for path in before | after if before.get(path) != after.get(path)]:
        context.require_gm(f"change {listing(guarded).replace('_', ' ').replace('.', ' ')}")
    if game.portable(new) == game.portable(old):  # it is the table's bookkeeping
        context.require_gm(f"change {node.label}")
    if hero.profile.scene and _items(old) - _items(new):  # the fight may refer to it
        raise Refusal(
            f"{hero.name} is in {scenes.whereabouts(hero)}. Until that ends, values can be"
            " corrected, but nothing can be removed or renamed."
        )
    hero.save(new)
    gauged, moved = game.tracked_stats(old), game.tracked_stats(new)
    announced = [(shown(gauged[name]), shown(moved[name])) for name in gauged if name in moved]
    changes = list(_changes(fields.root(old), fields.root(new)))
    lines = [
        f"{label}: {clip(shown(was), _LONGEST_SHOWN)} → {clip(shown(now), _LONGEST_SHOWN)}"
        for label, was, now in changes
        if len(changes) > 1 or isinstance(was, bool) or (shown(was), shown(now)) not in announced
    ]
    title = f"{hero.name}'s sheet is edited: {node.label}"
    lines, following = pages.first(lines, pages.ROOM // 2), game.edited(context, hero, old)
    return Card(title, lines, accent=game.accent, about=hero, also=following)


def _items(sheet: Model) -> set[str]:
    return {n.label for n in fields.root(sheet).below() if n.removable and n.kind.is_group}


def _changes(old: Node, new: Node) -> Iterator[tuple[str, Any, Any]]:
    """Each field that differs, with what it was and is."""
    if old.value == new.value:
        return
    before, after = old.parts(), new.parts()
    if before and [part.path for part in before] == [part.path for part in after]:
        for pair in zip(before, after, strict=True):
            yield from _changes(*pair)
    elif before and after and isinstance(old.value, tuple):
        gone = [
            (p.label, p.value, None) for p in before if p.removable and p.value not in new.value
        ]
        come = [(p.label, None, p.value) for p in after if p.removable and p.value not in old.value]
        yield from gone + come or [(old.label, old.value, new.value)]
    else:
        yield old.label, old.value, new.value


def _values(context: Context, options: Mapping[str, Any]) -> list[str]:
    hero = characters.acting(context, Model, options.get("character"))
    node = fields.find(hero.sheet, options.get("field") or "")
    now = [] if node.kind.is_group or len(shown(node.value)) > 100 else [shown(node.value)]
    return (_choices(node) or now) + [values.REMOVE] * node.removable


def _fields(context: Context, options: Mapping[str, Any]) -> list[str]:
    nodes = fields.root(characters.acting(context, Model, options.get("character")).sheet).below()
    holding = (node.label for node in nodes if fold(options.get("field") or "") in fold(node.label))
    return list(islice(holding, 2 * MOST_OPTIONS))


FIELDS = Suggester(_fields)
VALUES = Suggester(_values)
