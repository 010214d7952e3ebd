"""Risus, its fights and its Blood Dice."""

from bot.games.risus.cog.blood import Blood
from bot.games.risus.cog.characters import Risus
from bot.games.risus.cog.fight import Fight

COGS = (Risus, Fight, Blood)
