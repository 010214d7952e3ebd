"""What to offer for /roll, /odds and /macro."""

from bot.engine.core.context import Context
from bot.engine.play.autocomplete import Options, Suggester
from bot.features.dice import handlers
from bot.features.dice.state import macros_of
from bot.features.journal import tables
from rules.dice.notation import could_be_name

_USUAL_DICE = ("d20", "3d6", "4dF", "5d10t6f1")
_MACROS_FIRST = 10  # of 25 suggestions, so that a long list leaves room for the rest


def _macros(context: Context, _options: Options) -> list[str]:
    return [macro.name for macro in macros_of(context).saved]


def _is_dice(options: Options) -> bool:
    """Nothing is offered for dice, as a suggestion could take their place when Enter is pressed."""
    typed = str(options.get("dice") or "").strip()
    return bool(typed) and not could_be_name(typed)


def _for_odds(context: Context, options: Options) -> list[str]:
    return [] if _is_dice(options) else [*_macros(context, options), *_USUAL_DICE]


def _for_roll(context: Context, options: Options) -> list[str]:
    typed = str(options.get("dice") or "").strip()
    if _is_dice(options):  # a title can begin as dice do
        return tables.titles(context, typed) if " " in typed else []
    macros = _macros(context, options)
    first, rest = macros[:_MACROS_FIRST], macros[_MACROS_FIRST:]
    sums = handlers.sums(context, typed)
    own = [*handlers.choices(context), *sums, *tables.titles(context, typed)]
    return list(dict.fromkeys([*first, *_USUAL_DICE, *own, *rest]))


MACRO = Suggester(_macros)
ODDS = Suggester(_for_odds)
ROLL = Suggester(_for_roll)
