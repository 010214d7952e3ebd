"""Risus, its fights and its Blood Dice."""

from bot.games.risus.cog.fight import Fight
from bot.games.risus.cog.risus import Blood, Risus

COGS = (Risus, Fight, Blood)
