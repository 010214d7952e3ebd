"""The /agent group. Discord wants it in one class, which gathers the commands of each job."""

from discord.ext import commands

from bot.games.agents.cog.advancement import Advancement
from bot.games.agents.cog.creation import Creation
from bot.games.agents.cog.health import Health
from bot.games.agents.cog.rolls import Rolls
from bot.games.agents.cog.uses import Uses


# The last of these is listed first.
class Agent(Advancement, Health, Uses, Rolls, Creation, commands.GroupCog):
    """Agents of OS: make, play and advance an agent."""
