"""What Fudge stores."""

from bot.engine.sheets import SheetType
from rules.fudge.sheet import Sheet

SHEET = SheetType("fudge", "Fudge", Sheet)
