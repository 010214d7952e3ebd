"""Suggestions for /item add."""

from collections.abc import Iterable

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.play import belongings
from bot.engine.play.autocomplete import Options, Suggester
from bot.engine.play.games import game_of
from bot.features.items.handlers.loot import games_in_play
from rules.belongings import Item
from rules.model import Model


def _known(context: Context, options: Options) -> list[Item]:
    """The game's ordinary items, and then the character's own. Loot is for any game here."""
    if options.get("loot") or not (options.get("character") or characters.mine(context, Model)):
        return [item for game in games_in_play(context) for item in game.equipment.ordinary]
    hero = characters.acting(context, Model, options.get("character"))
    return [*game_of(hero).equipment.ordinary, *belongings.of(hero)]


def _distinct(words: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, words)))


NAMES = Suggester(lambda *asked: _distinct(item.name for item in _known(*asked)))
DAMAGE = Suggester(lambda *asked: _distinct(item.damage for item in _known(*asked)))
