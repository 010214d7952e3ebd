"""A character's file, and its arrival from one."""

import re
from typing import Any

from bot.cards.card import Card, File
from bot.cards.markup import command
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.games import game_of
from bot.features.characters.views.sheet import sheet_card
from rules.text import fold


def file_name(hero: Character[Any], extension: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", fold(hero.plain_name))) or "character"
    return f"{stem}.{extension}"


def exported(hero: Character[Any], content: bytes) -> Card:
    return Card(
        hero.name,
        [f"{command('character import')} loads this file, in any server."],
        accent=game_of(hero).accent,
        files=[File(file_name(hero, "json"), content)],
        private=True,
    )


def imported(context: Context, hero: Character[Any]) -> Card:
    return sheet_card(context, hero, title=f"{hero.name} is imported")
