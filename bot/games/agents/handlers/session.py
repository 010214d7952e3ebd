"""XP at the end of a session. The suggestion is what beaten foes were worth, less any awarded."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.play import game_sessions
from bot.games.agents.actions import AwardXp
from bot.games.agents.state import Agent
from rules.model import Model


class Unawarded(Model):
    xp: int


UNAWARDED = DocumentType("unawarded_xp", Unawarded)


def count_unawarded(context: Context, xp: int) -> None:
    """Add to the XP that the party has earned but not been given. An award is a negative `xp`."""
    before = _unawarded(context)
    if (after := max(0, before + xp)) != before:
        UNAWARDED.put(context, Unawarded(xp=after))


def _unawarded(context: Context) -> int:
    stored = UNAWARDED.get(context)
    return stored.xp if stored else 0


def _give(context: Context, agents: Sequence[Agent], amount: int) -> Card:
    return game_sessions.carry_out(
        context, AwardXp(amount=amount, picked=[agent.ref for agent in agents])
    )


game_sessions.declare(
    "agents",
    game_sessions.Award(
        "xp",
        "XP",
        _give,
        fits=lambda _context, agent: agent.sheet.is_living_agent,
        usual=0,
        earned=lambda context, agents: _unawarded(context) // len(agents),
    ),
)
