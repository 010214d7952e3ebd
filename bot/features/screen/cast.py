"""Who and what is at the table, as the screen offers them."""

from typing import Any

from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import screens
from bot.engine.play.games import Game, games, games_of
from rules.model import Model


def everyone(context: Context) -> list[Character[Any]]:
    """The party; then the NPCs, newest first, with the fallen and the offstage last."""
    found = characters.readable(characters.including_unseen(context, Model))
    npcs = [each for each in reversed(found) if each.is_npc]
    npcs.sort(key=lambda npc: (npc.offstage, bool(npc.unable), not npc.profile.scene))
    return [each for each in found if not each.is_npc] + npcs


def free_foes(context: Context) -> list[Character[Any]]:
    """The NPCs who could be brought into a fight, offstage ones too."""
    npcs = (each for each in everyone(context) if each.is_npc)
    return [npc for npc in npcs if not (npc.unable or npc.profile.scene)]


def all_games() -> list[Game[Any]]:
    return [game for game in games().values() if screens.of(game)]


def party_games(context: Context) -> list[Game[Any]]:
    return [game for game in games_of(characters.party(context, Model)) if screens.of(game)]
