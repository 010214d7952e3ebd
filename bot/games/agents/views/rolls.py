"""The card for a check or a saving throw."""

from bot.cards import faces
from bot.cards.card import Accent, Card
from bot.cards.markup import bold, secret
from bot.cards.words import dotted, percent
from bot.games.agents.state import Agent
from bot.games.agents.views.wording import sources
from rules.agents.gear import edge_sources
from rules.agents.rolls import Roll


def d20(rolled: Roll) -> str:
    """The die, beside any that was dropped, and why."""
    thrown = [rolled.face] if rolled.dropped is None else [rolled.face, rolled.dropped]
    return dotted([f"d20: {faces.dice(thrown, 20, dropped=[1])}", edge_sources(rolled.modifiers)])


def working(rolled: Roll) -> str:
    """The die, each modifier with its source, and the total."""
    if rolled.under:
        limit = dotted([f"Score {rolled.target}", sources(rolled.bonuses)])
        return f"{d20(rolled)}\n{limit}: {bold(rolled.needed)} or under"
    parts = dotted([d20(rolled), sources(rolled.bonuses)])
    return f"{parts} = {bold(rolled.total)}" if rolled.bonuses else parts


def verdict(name: str, rolled: Roll) -> str:
    return f"{name} {'succeeds' if rolled.success else 'fails'}: {rolled.total}"


def chance(rolled: Roll) -> str:
    return f"Chance of success: {percent(rolled.chance)}"


def result(agent: Agent, what: str, rolled: Roll) -> Card:
    return Card(
        verdict(agent.name, rolled) + secret(agent, f" against {rolled.needed}"),
        [what, secret(agent, working(rolled))],
        footnote=secret(agent, chance(rolled)),
        accent=Accent.SUCCESS if rolled.success else Accent.FAILURE,
    )
