"""/gm and /table."""

from bot.features.tables.cog.gm import Gm
from bot.features.tables.cog.table import Table

COGS = (Gm, Table)
