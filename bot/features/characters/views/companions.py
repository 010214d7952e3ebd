"""Choosing a companion, and the news of one."""

from collections.abc import Sequence
from typing import Any

from bot.cards.card import Card, Select
from bot.cards.markup import command, small
from bot.engine.core.character import Character
from bot.engine.play import groups
from bot.engine.play.games import game_of
from bot.engine.play.seating import COMPANIONS_DO, SetCompanion
from bot.features.characters.actions import ChooseLeader


def menu(own: Sequence[Character[Any]]) -> Card:
    companions = [hero for hero in own if hero.profile.companion_of]
    others = [hero for hero in own if hero not in companions]
    free = groups.options(others if len(others) > 1 else [])
    ending = groups.options(companions)
    return Card(
        "Companions",
        [COMPANIONS_DO],
        controls=[
            Select("Make one a companion", ChooseLeader(), "character", free),
            Select("Make one a full character again", SetCompanion(), "character", ending),
        ],
        private=True,
        replace=True,
    )


def leaders(hero: Character[Any], possible: Sequence[Character[Any]]) -> Card:
    following = SetCompanion(character=hero.ref)
    select = Select("Choose whom to follow", following, "leader", groups.options(possible))
    return Card(f"Whose companion is {hero.name}?", controls=[select], private=True, replace=True)


def following(hero: Character[Any], leader: Character[Any]) -> Card:
    lines = [COMPANIONS_DO, small(f"Companions, on {command('character list')}, ends that")]
    return Card(f"{hero.name} is {leader.name}'s companion", lines, accent=game_of(hero).accent)


def released(hero: Character[Any]) -> Card:
    return Card(f"{hero.name} is a full character again", accent=game_of(hero).accent)
