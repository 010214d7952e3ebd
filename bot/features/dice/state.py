"""Where a member's macros are kept."""

from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from rules.dice.macros import Macros

# They are nobody's business but their owner's, so a GM's /undo passes over them.
MACROS = DocumentType("macros", Macros, per="member", undoable=False)


def macros_of(context: Context) -> Macros:
    return MACROS.get(context) or Macros()
