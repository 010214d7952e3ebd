"""A table's house rules, and one of them explained."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.cards import pages
from bot.cards.card import Accent, Button, Card, Option, Select
from bot.cards.markup import bold, small
from bot.engine.core.context import Context
from bot.engine.play.games import games
from bot.engine.play.sharing import share_button
from bot.features.tables.actions import SetHouseRule, ShowHouseRules
from bot.features.tables.house_rules import Rule, in_words

_ON_A_PAGE = 9


def listed(context: Context, rules: Sequence[Rule], number: int) -> Card:
    """One page of them. Page 0 is the first, in a message of its own."""
    page = pages.even_page(number, rules, most=_ON_A_PAGE)
    lines = []
    for title, of_game in groupby(rules[page.cut], lambda rule: rule.game_title):
        lines += [small(bold(title.upper())), *(_line(context, rule) for rule in of_game)]
    options = [Option(rule.name, rule.key, rule.description) for rule in rules[page.cut]]
    shows = ShowHouseRules(page=page.number)
    return Card(
        "House rules",
        lines,
        footnote=page.footnote,
        controls=[
            Select("Explain or change one", ShowHouseRules(), "rule", options),
            *page.buttons(lambda to: ShowHouseRules(page=to)),
            share_button(shows),
        ],
        private=True,
        replace=number > 0,
        shows=shows,
    )


def _line(context: Context, rule: Rule) -> str:
    value = in_words(rule.at(context))
    if rule.at(context) != rule.default:
        value = f"{bold(value)} (usually {in_words(rule.default)})"
    return f"{rule.words}: {value}"


def explained(rule: Rule, now: Any, *, for_gm: bool) -> Card:
    shows = ShowHouseRules(rule=rule.key)
    return Card(
        f"{rule.name} is {in_words(now)}",
        [rule.description],
        footnote=f"The default is {in_words(rule.default)}. Only the GM can change it.",
        accent=_accent(rule),
        controls=[*(_setters(rule, now) if for_gm else []), share_button(shows)],
        private=True,
        shows=shows,
    )


def changed(rule: Rule, old: Any, new: Any) -> Card:
    """If it was set from a public card about this rule, it takes that card's place."""
    title = f"House rule · {rule.name}, {in_words(old)} → {in_words(new)}"
    return Card(title, [rule.description], accent=_accent(rule), replace=True)


def unchanged(rule: Rule, now: Any) -> Card:
    return Card(f"{rule.name} is already {in_words(now)}", private=True)


def _setters(rule: Rule, now: Any) -> list[Button]:
    others = [in_words(value) for value in rule.values if value != now]
    return [Button(f"Set to {each}", SetHouseRule(rule=rule.key, value=each)) for each in others]


def _accent(rule: Rule) -> int:
    return games()[rule.game].accent if rule.game in games() else Accent.PLAIN
