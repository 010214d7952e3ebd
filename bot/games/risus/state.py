"""What Risus stores."""

from bot.engine.sheets import SheetType
from rules.risus.sheet import Sheet

SHEET = SheetType("risus", "Risus", Sheet)
