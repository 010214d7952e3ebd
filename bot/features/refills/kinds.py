"""What the games can refill, and finding those that were typed."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from bot.engine.core.character import Character
from bot.engine.core.context import Context, seeded_dice
from bot.engine.play.games import Game, game_of, games, games_of
from rules import names
from rules.text import fold

EVERYTHING = "Everything"


def labels(played: Iterable[Game[Any]]) -> list[str]:
    return list(dict.fromkeys(each.label for game in played for each in game.refreshes))


def needed(context: Context, whom: Sequence[Character[Any]]) -> list[str]:
    """The labels of the refills that would change one of these sheets, or roll for one."""
    found = set()
    for hero in whom:
        for each in game_of(hero).refreshes:
            trial = Context(
                context.session, context.caller, seeded_dice(0), context.now, context.table_id
            )
            if each.refill(trial, hero.sheet) != hero.sheet or trial.rolled:
                found.add(each.label)
    return [label for label in labels(games_of(whom)) if label in found]


def read(typed: str, whom: Sequence[Character[Any]]) -> list[str]:
    """The labels of the refills in a list such as "cliché dice, blood"."""
    if label := _spellings().get(fold(typed)):
        return [label]
    parts = [part.replace("_", " ") for part in re.split(r"[,;+&]| and ", typed) if part.strip()]
    if any(fold(part) in ("all", "everything") for part in parts):
        return labels(games_of(whom))
    return list(dict.fromkeys(_meant(part) for part in parts or [typed]))


def _spellings() -> dict[str, str]:
    """Each refill's label, by the ways of typing it in full."""
    return {
        fold(spelling): each.label
        for game in games().values()
        for each in game.refreshes
        for spelling in (each.key.replace("_", " "), each.label)
    }


def _meant(typed: str) -> str:
    known = _spellings()
    fitting = {known[spelling] for spelling in names.matches(typed, known)}
    if len(fitting) == 1:
        return fitting.pop()
    return names.find(typed, list(dict.fromkeys(known.values())), "thing to refill")
