"""Where a request for a roll stands. The engine keeps it, since every game's rolls answer it."""

from collections.abc import Sequence
from typing import Any

from bot.cards.card import MOST_OPTIONS, Option
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import roll_requests
from bot.engine.play.games import game_of
from bot.engine.play.roll_requests import RollRequest
from rules.model import Model
from rules.refusal import Refusal


def owing(context: Context, request: RollRequest) -> list[Character[Any]]:
    """Those who have yet to roll, and are still at the table."""
    if request.closed:
        return []
    refs = [ref for ref in request.asked if ref not in request.results]
    return characters.by_refs(context, Model, refs)


def waiting(context: Context, request: RollRequest) -> list[Character[Any]]:
    """Those of them who are able to."""
    if request.by_name:
        return [hero for hero in owing(context, request) if roll_requests.choices(hero)]
    return [hero for hero in owing(context, request) if not excuse(hero)]


def excuse(hero: Character[Any]) -> str:
    """Why a character is not waited for, to follow "is"; or else nothing."""
    if hero.damaged:
        return "damaged in storage"
    return hero.unable or ("" if roll_requests.choices(hero) else "unable to roll")


def require_something_to_roll(hero: Character[Any]) -> None:
    if hero.damaged or not hero.finished or not roll_requests.choices(hero):
        raise Refusal(f"{hero.name} is {excuse(hero)}, and has nothing to roll.")


def may_change(context: Context, request: RollRequest) -> bool:
    """Whether someone may yet roll, or amend the roll that they made."""
    return bool(owing(context, request)) or any(
        hero.profile.last_roll.interaction == request.rolls[hero.ref].interaction
        for hero in characters.by_refs(context, Model, request.rolls)
        if hero.profile.last_roll
    )


def fitting(hero: Character[Any], words: str) -> list[str]:
    """The rolls that would answer these words: any at all, if the sheet has no such thing."""
    return roll_requests.meant(hero, words) or roll_requests.choices(hero)


def extras(hero: Character[Any], what: str) -> Sequence[Option]:
    ask = game_of(hero).ask
    return ask.extras(hero, what)[:MOST_OPTIONS] if ask else ()


def has_extras(hero: Character[Any], request: RollRequest) -> bool:
    return any(extras(hero, what) for what in fitting(hero, request.roll))
