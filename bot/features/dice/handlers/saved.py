"""Where a member's macros are kept, and how a name comes to stand for dice."""

from collections.abc import Mapping
from typing import Any

from bot.cards.markup import command
from bot.engine.autocomplete import Suggester
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from rules import names
from rules.dice.limits import MOST_CHARACTERS
from rules.dice.macros import Macros
from rules.dice.notation import could_be_name
from rules.refusal import Refusal
from rules.text import tidy

# They are nobody's business but their owner's, so a GM's /undo passes over them.
MACROS = DocumentType("macros", Macros, per="member", undoable=False)

_NONE = Macros()


def macros_of(context: Context) -> Macros:
    return MACROS.get(context) or _NONE


def resolve(context: Context, typed: str) -> tuple[str, str]:
    """The dice that the text stands for, and the macro's name if it is one. Dice load nothing."""
    if not could_be_name(typed):
        return typed, ""
    typed, macros = tidy(typed, "A roll", MOST_CHARACTERS), macros_of(context)
    if found := macros.invoked(typed):
        return found[1], found[0].name
    missing = names.unknown(typed, [macro.name for macro in macros.saved], "macro")
    raise Refusal(
        f"{missing}\nDice come first, as in 4dF, 3d6+2 or d20 adv # a label. "
        f"To name a roll, use {command('macro save')}."
    )


def _names(context: Context, _options: Mapping[str, Any]) -> list[str]:
    return [macro.name for macro in macros_of(context).saved]


def _names_unless_dice(context: Context, options: Mapping[str, Any]) -> list[str]:
    """Nothing is offered for dice, as a suggestion could take their place when Enter is pressed."""
    typed = str(options.get("dice") or "").strip()
    return _names(context, options) if not typed or could_be_name(typed) else []


NAMES = Suggester(_names)
NAMES_UNLESS_DICE = Suggester(_names_unless_dice)
