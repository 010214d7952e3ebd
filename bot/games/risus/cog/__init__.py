"""Risus, its fights and its Blood Dice."""

from bot.games.risus.cog.blood import Blood
from bot.games.risus.cog.fight import Fight
from bot.games.risus.cog.risus import Risus

COGS = (Risus, Fight, Blood)
