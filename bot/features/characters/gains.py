"""What a sheet holds that only a GM grants."""

from typing import Any

from bot.engine.games import Game
from rules.model import Model


def granted(game: Game[Any], sheet: Model) -> dict[str, tuple[Any, Any]]:
    """The fields that only a GM may change: each one's value and default, by its path."""
    found = {}
    for path in game.gm_fields:
        *groups, name = path.split(".")
        holder: Any = sheet
        for group in groups:
            holder = getattr(holder, group, None)
        if declared := holder and type(holder).model_fields.get(name):
            found[path] = getattr(holder, name), declared.get_default(call_default_factory=True)
    return found
