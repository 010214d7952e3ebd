"""Spans of story time, and the names of clocks."""

from bot.engine.core.context import Context
from bot.engine.play.autocomplete import Options, Suggester, fixed
from bot.features.clocks import state


def _clock_names(context: Context, _options: Options) -> list[str]:
    return [clock.name for clock in state.visible(context).values()]


CLOCK_NAMES = Suggester(_clock_names)
SPANS = fixed(
    ["10 minutes", "1 hour", "8 hours", "next morning", "next night", "1 day", "3 days", "1 week"]
)
