"""Fudge Powered by the Apocalypse, and Fudge Scale."""

from bot.games.fudge.cog.fudge import Fudge
from bot.games.fudge.cog.scale import Scale

COGS = (Fudge, Scale)
