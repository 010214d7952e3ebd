"""Advances at the end of a session."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.play import game_sessions
from bot.games.fudge.actions import GrantAdvances
from bot.games.fudge.state import Hero
from bot.games.fudge.views.advancement import spend_button
from rules.text import count


def _give(context: Context, heroes: Sequence[Hero], amount: int) -> Card:
    for hero in heroes:
        game_sessions.carry_out(context, GrantAdvances(character=hero.ref, amount=amount))
    title = f"Each Fudge character gains {count(amount, 'advance')}"
    return Card(title, controls=[spend_button(None)])


game_sessions.declare("fudge", game_sessions.Award("advances", "Advances", _give))
