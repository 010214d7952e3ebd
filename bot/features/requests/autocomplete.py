"""What the GM can ask for."""

from bot.engine.core.context import Context
from bot.engine.play import groups, roll_requests
from bot.engine.play.autocomplete import Options, Suggester
from bot.features.clocks import state


def _rolls(context: Context, options: Options) -> list[str]:
    context.require_gm("ask for a roll")
    whom = groups.named_or_party(context, options.get("character"))
    return list(dict.fromkeys(each for hero in whom for each in roll_requests.choices(hero)))


def _clocks(context: Context, _options: Options) -> list[str]:
    return [clock.name for clock in state.visible(context).values() if not clock.is_full]


ROLLS, CLOCKS = Suggester(_rolls), Suggester(_clocks)
