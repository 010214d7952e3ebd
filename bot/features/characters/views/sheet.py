"""A game's sheet card, inside the frame that every game shares."""

from typing import Any

from bot.cards import pages
from bot.cards.card import Card
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import game_of


def sheet_card(context: Context, hero: Character[Any], title: str = "") -> Card:
    card = game_of(hero).sheet_card(context, hero)
    card.title, card.about = title or card.title, hero
    if note := hero.profile.note:
        if pages.fits([*card.lines, note]):
            card.lines = [*card.lines, note]
        else:
            rest = Card(f"{hero.name}'s note", [note], accent=card.accent, about=hero)
            card.also = [*card.also, rest]
    return card


def secret_again(npc: Character[Any]) -> Card:
    return Card(f"{npc.name}'s numbers are secret again", accent=game_of(npc).accent)
