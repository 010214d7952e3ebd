"""Suggestions for the GM's commands."""

from bot.engine.core.context import Context
from bot.engine.play.autocomplete import Options, Suggester, fixed
from bot.features.tables import house_rules


def _rule_names(context: Context, _options: Options) -> list[str]:
    return [rule.name for rule in house_rules.in_play_first(context)]


def _rule_values(_context: Context, options: Options) -> list[str]:
    return list(map(house_rules.in_words, house_rules.find(options.get("rule") or "").values))


RULE_NAMES = Suggester(_rule_names)
RULE_VALUES = Suggester(_rule_values)
REMINDER_SPANS = fixed(["12 hours", "24 hours", "2 days", "3 days", "1 week", "off"])
