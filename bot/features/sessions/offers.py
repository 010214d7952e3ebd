"""What the party's games have to hand out or refill just now."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import game_sessions, groups
from bot.engine.play.game_sessions import Award
from bot.engine.play.games import game_of, games_of
from bot.features.refills import kinds
from rules.model import Model


class Offer(NamedTuple):
    award: Award[Any]
    heroes: Sequence[Character[Any]]  # who would get it
    earned: int


def awards(context: Context) -> dict[str, Offer]:
    """Return the awards that someone can take, by key."""
    found = {}
    for award, due in _due(context):
        if heroes := [hero for hero in due if not award.hindrance(context, hero)]:
            found[award.key] = Offer(award, heroes, award.earned(context, heroes))
    return found


def left_out(context: Context) -> list[str]:
    """Return lines that say who is due an award, but cannot have it now, and why."""
    hindered: dict[tuple[str, str], list[Character[Any]]] = {}
    for award, due in _due(context):
        for hero in due:
            if why := award.hindrance(context, hero):
                hindered.setdefault((award.label, why), []).append(hero)
    return [
        f"⚠️ “{label}” leaves out {groups.listed(heroes)}: {why}."
        for (label, why), heroes in hindered.items()
    ]


def _due(context: Context) -> Iterator[tuple[Award[Any], list[Character[Any]]]]:
    party = _party(context)
    for game in games_of(party):
        for award in game_sessions.awards_of(game):
            yield award, [c for c in party if game_of(c) is game and award.fits(context, c)]


def refills(context: Context) -> list[str]:
    """Return the labels of the refills that would do something."""
    return kinds.needed(context, _party(context, companions=True))


def refills_at_start(context: Context) -> list[str]:
    played = games_of(_party(context, companions=True))
    fitting = [label for game in played for label in game_sessions.refills_at_start(game)]
    return [label for label in refills(context) if label in fitting]


def _party(context: Context, *, companions: bool = False) -> list[Character[Any]]:
    return characters.readable(characters.party(context, Model, companions=companions))
