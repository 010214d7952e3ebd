"""A character's note: its form, and the news of a change."""

from typing import Any

from bot.cards.card import Card, Field, Form
from bot.cards.markup import small
from bot.engine.character import Character
from bot.engine.games import game_of
from bot.features.characters.actions import WriteNote
from rules.text import NOTE_LIMIT, clip


def form(hero: Character[Any]) -> Form:
    hint = "Leave it empty to remove the note"
    box = Field("Note", "text", hero.profile.note, hint, NOTE_LIMIT, required=False, long=True)
    return Form(hero.name, WriteNote(character=hero.ref, text=""), [box])


def written(hero: Character[Any], old: str, new: str) -> Card:
    if new == old:
        return Card(f"{hero.name}'s note is unchanged", private=True)
    title = f"{hero.name} has a new note" if new else f"{hero.name}'s note is removed"
    lines = [new] if new else []
    if old:
        lines.append(small(f"It was: {clip(' '.join(old.split()), 200)}"))
    return Card(title, lines, accent=game_of(hero).accent, about=hero)
