"""Showing a sheet in private, and what follows from editing one."""

from bot.cards.card import Card
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import ShowSheetInPrivate
from bot.games.agents.state import Agent, house_rules
from bot.games.agents.views.health import news
from bot.games.agents.views.sheet import sheet_card
from rules.agents.creation import provenance
from rules.agents.health import lowered
from rules.agents.sheet import Sheet


@handles(ShowSheetInPrivate, read_only=True)
def show_in_private(context: Context, action: ShowSheetInPrivate) -> Card:
    card = sheet_card(context, characters.acting(context, Sheet, action.character))
    card.private = True
    return card


def edited(context: Context, agent: Agent, old: Sheet) -> list[Card]:
    """HP that an edit takes away are as dangerous as any others."""
    sheet = provenance(old, agent.sheet)
    agent.save(lowered(sheet, sheet.hp, house_rules(context)) if sheet.hp < old.hp else sheet)
    return news(context, [agent])
