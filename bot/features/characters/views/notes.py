"""The form for a note, and the news of a note or a portrait."""

from typing import Any

from bot.cards.card import Card, Field, Form
from bot.cards.markup import command, small
from bot.engine.cast import portraits
from bot.engine.core.character import Character
from bot.engine.play.games import game_of
from bot.features.characters.actions import WriteNote
from rules.text import NOTE_LIMIT, clip


def form(hero: Character[Any], text: str, *, secret: bool, add: bool) -> Form:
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
