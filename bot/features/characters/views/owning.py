"""A character changes its seat, its name or its owner."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards.card import Accent, Button, Card, Waiting
from bot.cards.markup import channel, command, member, small
from bot.engine.cast import characters, stage
from bot.engine.core import tables
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.engine.play.games import game_of
from bot.features.characters.actions import (
    AnswerNpcOffer,
    DeleteRetired,
    ListCharacters,
    ReviewNpcOffer,
)


def seated(context: Context, hero: Character[Any], left: int | None) -> Card:
    home = tables.home_of(context.session, left) if left else None
    lines = [f"They left their seat in {channel(home)}."] if home else []
    return _card(hero, f"{hero.name} is now active at this table", *lines, *_company(context, hero))


def unseated(context: Context, hero: Character[Any]) -> Card:
    title = f"{hero.name} leaves the table in {channel(context.home)}"
    hint = small(f"{command('character use')} seats them again")
    return _card(hero, title, *_company(context, hero), hint)


def _company(context: Context, hero: Character[Any]) -> list[str]:
    companions = characters.companions_of(context, hero)
    return [f"Followed by {groups.listed(companions)}."] if companions else []


def renamed(context: Context, hero: Character[Any], old_name: str) -> Card:
    return _once_known(context, hero, f"{old_name} is now called {hero.name}")


def given(hero: Character[Any], to: int) -> Card:
    giver = member(hero.owner) if hero.owner else "the GM"
    return _card(hero, f"{hero.name} has a new owner", f"From {giver} to {member(to)}")


def npc_offer(hero: Character[Any], owner: int) -> Card:
    agreeing = AnswerNpcOffer(character=hero.ref, table_id=hero.table_id or 0, agreed=True)
    return Card(
        f"The GM asks to make {hero.name} an NPC",
        [f"The sheet becomes the GM's. To keep a copy, use {command('character export')} first."],
        accent=Accent.PARTIAL,
        controls=[
            Button("Agree", agreeing, "good", once="n"),
            Button("Decline", replace(agreeing, agreed=False), once="n"),
        ],
        waiting=Waiting(f"Waiting for {member(owner)}.", ReviewNpcOffer(character=hero.ref)),
        ping=[owner],
    )


def npc_offer_declined(hero: Character[Any], by: int) -> Card:
    return Card(f"{hero.name} stays as before", [f"Declined by {member(by)}."], replace=True)


def now_an_npc(hero: Character[Any], owner: int) -> Card:
    hint = small(f"The numbers stay public, until {command('character reveal')} makes them secret")
    return _card(hero, f"{hero.name} is now an NPC", f"From {member(owner)} to the GM", hint)


def retired(context: Context, hero: Character[Any], following: Sequence[Card]) -> Card:
    hint = small(f"{command('character restore')} brings them back")
    left = [
        small(f"{each.name} leaves the table too")
        for each in characters.companions_of(context, hero)
    ]
    card = _once_known(context, hero, f"{hero.name} retires", *left, hint)
    return replace(card, also=following)


def restored(context: Context, hero: Character[Any]) -> Card:
    return _once_known(
        context, hero, f"{hero.name} is back at this table", *_company(context, hero)
    )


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
