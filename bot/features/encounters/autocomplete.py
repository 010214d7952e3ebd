"""Autocomplete for `/encounter`."""

from typing import Any

from bot.engine.core.character import Character
from bot.engine.play import groups
from bot.engine.play.games import game_of
from rules.model import Model


def _is_outside(character: Character[Any]) -> bool:
    return bool(game_of(character).scenes) and not character.profile.scene


def _is_inside(character: Character[Any]) -> bool:
    return bool(character.profile.scene)


PARTY = groups.suggester(Model, "agents", _is_outside, party_first=True)
FOES = groups.suggester(Model, "foes", _is_outside)
OUTSIDE = groups.suggester(Model, "character", _is_outside)
INSIDE = groups.suggester(Model, "character", _is_inside)
