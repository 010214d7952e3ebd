"""Sparks, their machines and their Daring-Do."""

from bot.games.sparks.cog.machine import Machine
from bot.games.sparks.cog.spark import Daring, Spark

COGS = (Spark, Machine, Daring)
