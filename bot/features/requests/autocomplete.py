"""What the GM can ask for."""

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.play import roll_requests
from bot.engine.play.autocomplete import Options, Suggester


def _rolls(context: Context, options: Options) -> list[str]:
    context.require_gm("ask for a roll")
    whom = characters.target_or_party(context, options.get("character"))
    return list(dict.fromkeys(each for hero in whom for each in roll_requests.choices(hero)))


ROLLS = Suggester(_rolls)
