"""What Agents of OS stores."""

from bot.engine.sheets import SheetType
from rules.agents.sheet import Sheet

SHEET = SheetType("agents", "Agents of OS", Sheet)
