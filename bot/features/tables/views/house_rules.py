"""A table's house rules, and one of them explained."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from bot.cards import pages
from bot.cards.card import Accent, Button, Card, Option, Select
from bot.cards.markup import bold, small
from bot.engine.core.context import Context
from bot.engine.play.games import games
from bot.features.tables.actions import SetHouseRule, ShowHouseRules
from bot.features.tables.house_rules import Rule, in_words


def listed(context: Context, in_play: Sequence[Rule], others: Sequence[Rule]) -> Card:
    """The rules that are in play come first, and are explained if there is room."""
    rest = _by_game(context, others, explained=False)
    blocks = _by_game(context, in_play, explained=True) + rest
    if not pages.fits(pages.apart(blocks)):
        blocks = _by_game(context, in_play, explained=False) + rest
    options = [Option(rule.name, rule.key, rule.description) for rule in [*in_play, *others]]
    select = Select("Explain or change one", ShowHouseRules(), "rule", options)
    return Card("House rules", pages.apart(blocks), controls=[select], shows=ShowHouseRules())


def _by_game(context: Context, rules: Sequence[Rule], *, explained: bool) -> list[str]:
    blocks = []
    for title, of_game in groupby(rules, lambda rule: rule.game_title):
        lines = [bold(title)]
        for rule in of_game:
            value = in_words(rule.at(context))
            if rule.at(context) != rule.default:
                value = f"{bold(value)} (usually {in_words(rule.default)})"
            lines.append(f"{rule.words}: {value}")
            if explained:
                lines.append(small(rule.description))
        blocks.append("\n".join(lines))
    return blocks


def explained(rule: Rule, now: Any) -> Card:
    return Card(
        f"{rule.name} is {in_words(now)}",
        [rule.description],
        footnote=f"The default is {in_words(rule.default)}. Only the GM can change it.",
        accent=_accent(rule),
        controls=_setters(rule, now),
        shows=ShowHouseRules(rule=rule.key),
    )


def changed(rule: Rule, old: Any, new: Any) -> Card:
    """If it was set from a card about this rule, it takes that card's place."""
    title = f"House rule · {rule.name}, {in_words(old)} → {in_words(new)}"
    return replace(explained(rule, new), title=title, footnote="", replace=True)


def unchanged(rule: Rule, now: Any) -> Card:
    return Card(f"{rule.name} is already {in_words(now)}", private=True)


def _setters(rule: Rule, now: Any) -> list[Button]:
    others = [in_words(value) for value in rule.values if value != now]
    return [Button(f"Set to {each}", SetHouseRule(rule=rule.key, value=each)) for each in others]


def _accent(rule: Rule) -> int:
    return games()[rule.game].accent if rule.game in games() else Accent.PLAIN
