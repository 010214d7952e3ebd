"""The card for a check or a saving throw."""

from bot.cards.card import Accent, Card
from bot.cards.markup import bold, secret
from bot.cards.words import percent
from bot.games.agents.state import Agent
from bot.games.agents.views.wording import dotted, sources
from rules.agents.rolls import Roll


def faces(rolled: Roll) -> str:
    """The die, each modifier with its source, and the total."""
    parts = dotted([f"d20: {rolled.face}", sources(rolled.bonuses)])
    return f"{parts} = {bold(rolled.total)}" if rolled.bonuses else parts


def result(agent: Agent, what: str, rolled: Roll) -> Card:
    if rolled.under:
        what += secret(agent, f", {rolled.needed} or under")
        limit = dotted([f"Score {rolled.target}", sources(rolled.bonuses)])
        working = [f"d20: {bold(rolled.face)}", limit]
    else:
        working = [faces(rolled)]
    against = secret(agent, f" against {rolled.needed}")
    return Card(
        f"{agent.name} rolls {rolled.total}{against}: {'success' if rolled.success else 'failure'}",
        [what, *(secret(agent, line) for line in working)],
        footnote=secret(agent, f"Chance of success: {percent(rolled.chance)}"),
        accent=Accent.SUCCESS if rolled.success else Accent.FAILURE,
    )
