"""Showing a sheet, and what follows from editing one."""

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.games.agents.actions import ShowAgent
from bot.games.agents.state import Agent, house_rules
from bot.games.agents.views.health import news
from bot.games.agents.views.sheet import sheet_card
from rules.agents import health
from rules.agents.creation import provenance
from rules.agents.sheet import Sheet


@handles(ShowAgent, read_only=True)
def show_agent(context: Context, action: ShowAgent) -> Card:
    agent = characters.acting(context, Sheet, action.character)
    return sheet_card(context, agent, private=action.private)


def edited(context: Context, agent: Agent, old: Sheet) -> list[Card]:
    agent.save(health.after_edit(old, provenance(old, agent.sheet), house_rules(context)))
    return news(context, [agent])
