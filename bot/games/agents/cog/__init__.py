"""The slash commands of Agents of OS."""

from bot.games.agents.cog.agent import Agent

COGS = (Agent,)
