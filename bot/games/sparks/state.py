"""What Sparks stores."""

from bot.engine.sheets import SheetType
from rules.sparks.sheet import Sheet

SHEET = SheetType("sparks", "Sparks", Sheet)
