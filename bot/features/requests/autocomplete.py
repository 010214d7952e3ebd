"""What the GM can ask for."""

from bot.engine import characters
from bot.engine.autocomplete import Options, Suggester
from bot.engine.context import Context
from bot.features.requests import state


def _rolls(context: Context, options: Options) -> list[str]:
    context.require_gm("ask for a roll")
    whom = characters.target_or_party(context, options.get("character"))
    return list(dict.fromkeys(each for hero in whom for each in state.choices(hero)))


ROLLS = Suggester(_rolls)
