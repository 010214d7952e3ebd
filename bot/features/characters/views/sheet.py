"""A game's sheet card, inside the frame that every game shares."""

from typing import Any

from bot.cards import pages
from bot.cards.card import Button, Card, Select
from bot.cards.markup import RULE, bold, small
from bot.engine import belongings, effects, portraits
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import game_of
from bot.features.characters import secret_notes
from bot.features.characters.actions import PrintSheet, ShowSheet
from bot.features.conditions.actions import ShowConditions
from bot.features.items.actions import ListItems
from rules.belongings import Items
from rules.text import abridged, clip, count

_MOST_IN_FULL, _MOST_NAMED = 4, 8
_BESIDE_PORTRAIT = 3  # lines; on a phone they have half the width


def sheet_card(context: Context, hero: Character[Any], title: str = "") -> Card:
    """With a `title` it is news, and stays as it was posted."""
    card, items = game_of(hero).sheet_card(context, hero), belongings.of(hero)
    card.title, card.about, card.portrait = title or card.title, hero, portraits.of(hero)
    card.shows = None if title else ShowSheet(character=hero.ref)
    if card.portrait and RULE not in card.lines[: _BESIDE_PORTRAIT + 1]:
        card.lines = [small(game_of(hero).title), RULE, *card.lines]
    _add_buttons(card, _buttons(hero, items))
    if carried := _conditions(hero) + _belongings(items):
        _append(card, carried, instead=_counts(hero, items))
    if hero.profile.note and not _append(card, [hero.profile.note]):
        rest = Card(f"{hero.name}'s note", [hero.profile.note], accent=card.accent, about=hero)
        card.also = [*card.also, rest]
    return card


def with_secret_note(context: Context, hero: Character[Any], card: Card) -> Card:
    if context.is_gm and (note := secret_notes.read(hero)):
        card.also = [*card.also, Card(f"{hero.name}'s secret note", [note], private=True)]
    return card


def _add_buttons(card: Card, buttons: list[Button]) -> None:
    """They join the last row of buttons, if there is one."""
    *above, last = card.controls or [[]]
    if isinstance(last, (Button, Select)):
        card.controls = [*above, last, *buttons]
    else:
        card.controls = [*above, [*last, *buttons]]


def _append(card: Card, lines: list[str], instead: str = "") -> bool:
    """Add a part to a card if there is room, and say whether there was."""
    fits = pages.fits([*card.lines, *lines])
    if fits or instead:
        card.lines = [*card.lines, RULE, *(lines if fits else [instead])]
    return fits


def _conditions(hero: Character[Any]) -> list[str]:
    conditions = hero.profile.conditions
    if len(conditions) > _MOST_IN_FULL:
        return _headed("Conditions", [", ".join(clip(each.name, 24) for each in conditions)])
    return _headed("Conditions", [effects.condition_line(each) for each in conditions])


def _belongings(items: Items) -> list[str]:
    in_full = [item for item in items if item.equipped][:_MOST_IN_FULL]
    lines = [f"{bold(effects.item_name(item))} · {effects.of_item(item)}" for item in in_full]
    if others := [effects.item_name(item) for item in items[len(in_full) :]]:
        lines.append(", ".join(abridged(others, _MOST_NAMED)))
    return _headed("Belongings", lines)


def _headed(heading: str, lines: list[str]) -> list[str]:
    return [small(bold(heading.upper())), *lines] if lines else []


def _counts(hero: Character[Any], items: Items) -> str:
    return small(
        f"{count(len(hero.profile.conditions), 'condition')} · {count(len(items), 'item')}"
    )


def _buttons(hero: Character[Any], items: Items) -> list[Button]:
    buttons = []
    if hero.profile.conditions:
        buttons.append(Button("Conditions", ShowConditions(character=hero.ref)))
    if items:
        buttons.append(Button("Items", ListItems(character=hero.ref)))
    return [*buttons, Button("Print", PrintSheet(character=hero.ref))]


def secret_again(npc: Character[Any]) -> Card:
    return Card(f"{npc.name}'s numbers are secret again", accent=game_of(npc).accent)
