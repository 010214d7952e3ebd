"""What each game hands out when a session ends, and which of its refills fit a start."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from bot.cards.card import Action, Card
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import run
from bot.engine.play.games import Game
from rules.model import Model

S = TypeVar("S", bound=Model)


@dataclass(frozen=True)
class Award(Generic[S]):
    """Something that the GM can tick for the party at the end of a session.

    `give` hands it out, with the amount for each character. The closing card takes in the title,
    lines and controls of the card that it returns.
    """

    key: str  # controls hold it, so it never changes
    label: str
    give: Callable[[Context, Sequence[Character[S]], int], Card]
    fits: Callable[[Context, Character[S]], bool] = lambda _context, _hero: True
    usual: int | None = 1  # the amount until the GM changes it; None if it has no amount
    # What each character has earned, if the game keeps count. The award then starts out ticked.
    earned: Callable[[Context, Sequence[Character[S]]], int] = lambda _context, _heroes: 0
    # Why one who `fits` cannot have it just now, as the end of a sentence; or "" if they can.
    hindrance: Callable[[Context, Character[S]], str] = lambda _context, _hero: ""


_AWARDS: dict[str, Sequence[Award[Any]]] = {}
_AT_START: dict[str, Sequence[str]] = {}


def declare(game: str, *awards: Award[Any], refills_at_start: Sequence[str] = ()) -> None:
    """Register a game's awards, and the keys of the refills that a new session offers."""
    _AWARDS[game], _AT_START[game] = awards, refills_at_start


def awards_of(game: Game[Any]) -> Sequence[Award[Any]]:
    return _AWARDS.get(game.key, ())


def refills_at_start(game: Game[Any]) -> list[str]:
    """Return their labels."""
    return [each.label for each in game.refreshes if each.key in _AT_START.get(game.key, ())]


def carry_out(context: Context, action: Action) -> Card:
    """Run an action that answers with a card, without making its character the one who acts."""
    return cast(Card, run(context.at(context.table_id), action))
