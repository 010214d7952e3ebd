"""Leaving the characters of those who are away out of requests, and letting them back in."""

from typing import Any

from bot.engine.cast import away
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.roll_requests import ROLL_REQUEST, RollRequest
from bot.features.requests import standing, views


def without_the_away(context: Context, request: RollRequest) -> RollRequest:
    """Return a request that no longer waits for them, and will not when they are back."""
    for hero in filter(away.has_owner_away, standing.waiting(context, request)):
        request = request.with_result(hero.ref, views.absent(hero))
    return request


def excuse_the_away(context: Context) -> None:
    """Do that to the table's open requests. Going away is no way out of damage already asked."""
    for key, request in ROLL_REQUEST.at_table(context).items():
        if not request.damage and (rest := without_the_away(context, request)) != request:
            ROLL_REQUEST.put(context, rest, key, lasting=True)


def was_left_out(request: RollRequest, hero: Character[Any]) -> bool:
    return (
        request.results.get(hero.ref)
        == (request.with_result(hero.ref, views.absent(hero)).results[hero.ref])
    )


def let_back_in(context: Context, key: str, request: RollRequest, hero: Character[Any]) -> None:
    results = {ref: result for ref, result in request.results.items() if ref != hero.ref}
    ROLL_REQUEST.put(context, request.but(results=results), key, lasting=True)
