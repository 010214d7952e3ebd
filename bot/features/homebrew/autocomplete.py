"""The kinds of homebrew, and the names that a table has."""

from bot.engine.core.context import Context
from bot.engine.play.autocomplete import Options, Suggester
from bot.features.homebrew import state


def _names(context: Context, options: Options) -> list[str]:
    kind = state.read_kind(options["kind"]) if options.get("kind") else None
    return list(dict.fromkeys(entry.name for entry in state.entries(context, kind)))


KINDS = Suggester(lambda _context, _options: list(state.kinds()))
NAMES = Suggester(_names)
