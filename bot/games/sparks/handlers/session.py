"""Spark Points at the end of a session, and Daring-Do at the start of one."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.play import game_sessions
from bot.games.sparks.actions.creation import GrantPoints
from bot.games.sparks.state import Hero
from bot.games.sparks.views.point_buy import granted


def _give(context: Context, heroes: Sequence[Hero], amount: int) -> Card:
    for hero in heroes:
        game_sessions.carry_out(context, GrantPoints(character=hero.ref, amount=amount))
    return granted(None, amount, rare=None)


game_sessions.declare(
    "sparks",
    game_sessions.Award("points", "Spark Points", _give),
    refills_at_start=["daring_do"],
)
