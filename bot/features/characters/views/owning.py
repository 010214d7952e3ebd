"""A character changes its seat, its name or its owner."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import channel, command, member, small
from bot.engine.cast import stage
from bot.engine.core import tables
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.games import game_of
from bot.features.characters.actions import DeleteRetired, ListCharacters


def seated(context: Context, hero: Character[Any], left: int | None) -> Card:
    home = tables.home_of(context.session, left) if left else None
    lines = [f"They left their seat in {channel(home)}."] if home else []
    return _card(hero, f"{hero.name} is now active at this table", *lines)


def unseated(context: Context, hero: Character[Any]) -> Card:
    title = f"{hero.name} leaves the table in {channel(context.home)}"
    return _card(hero, title, small(f"{command('character use')} seats them again"))


def renamed(context: Context, hero: Character[Any], old_name: str) -> Card:
    return _once_known(context, hero, f"{old_name} is now called {hero.name}")


def given(hero: Character[Any], to: int) -> Card:
    giver = member(hero.owner) if hero.owner else "the GM"
    return _card(hero, f"{hero.name} has a new owner", f"From {giver} to {member(to)}")


def retired(context: Context, hero: Character[Any], following: Sequence[Card]) -> Card:
    hint = small(f"{command('character restore')} brings them back")
    return replace(_once_known(context, hero, f"{hero.name} retires", hint), also=following)


def restored(context: Context, hero: Character[Any]) -> Card:
    return _once_known(context, hero, f"{hero.name} is back at this table")


def confirm_deleting(hero: Character[Any]) -> Card:
    delete = DeleteRetired(which=hero.ref, confirmed=True)
    return Card(
        f"Delete {hero.name} for good?",
        ["To keep a copy, restore and export them first."],
        accent=Accent.FAILURE,
        controls=[
            Button("Delete for good", delete, "danger", once="d"),
            Button("Cancel", ListCharacters(page=1)),
        ],
        private=True,
        replace=True,
    )


def deleted(hero: Character[Any]) -> Card:
    back = Button("Back to the list", ListCharacters(page=1))
    return Card(f"{hero.name} is deleted", controls=[back], private=True, replace=True)


def _once_known(context: Context, hero: Character[Any], title: str, *lines: str) -> Card:
    """A card that is public only once the players have heard of the character."""
    return replace(_card(hero, title, *lines), private=stage.is_unknown(context, hero))


def _card(hero: Character[Any], title: str, *lines: str) -> Card:
    return Card(title, lines, accent=game_of(hero).accent)
