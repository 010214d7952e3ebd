"""Agents of OS and its encounters."""

from bot.games.agents.cog.agent import Agent
from bot.games.agents.cog.encounter import Encounter

COGS = (Agent, Encounter)
