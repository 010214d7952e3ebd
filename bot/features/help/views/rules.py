"""The cards of `/rules`."""

from dataclasses import replace
from math import ceil
from typing import Any

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Button, Card, Option, Select
from bot.cards.markup import bold, plain, small
from bot.cards.words import dotted
from bot.engine.play.games import Game, games
from bot.engine.play.sharing import share_button
from bot.features.help.actions import ShowRule, ShowRulesIndex, ShowRulesOfKind
from bot.features.help.catalogue import Rule
from rules.text import fold, quoted, upper_first

_MOST_TOGETHER, _MOST_OFFERED = 3, 8 * MOST_OPTIONS
_PHONE_COLUMNS, _PHONE_ROWS = 42, 17  # of text, beside a title, a footnote and a row of buttons


def rules_card(asked: ShowRule, found: list[Rule]) -> Card:
    """A page of one rule, or of a few that share a name; or else a choice among them."""
    first, several = found[0], len(found) > 1
    if len(found) > _MOST_TOGETHER or len({fold(rule.topic.name) for rule in found}) > 1:
        return choices_card(f"Rules on {quoted(asked.topic)}", found)
    lines = [block for rule in found for block in _blocks(rule, headed=several)]
    page = pages.page(asked.page or 1, map(_rows, lines), room=_PHONE_ROWS)
    turns = page.buttons(lambda number: replace(asked, page=number))
    return Card(
        first.topic.name,
        lines[page.cut],
        footnote=dotted(["" if several else first.kind, page.footnote]),
        accent=first.game.accent,
        controls=[*turns, share_button(asked)],
        private=True,
        replace=asked.page is not None,
    )


def _blocks(rule: Rule, *, headed: bool) -> list[str]:
    """A rule's lines. A heading is joined to the first, so that it never ends a page."""
    first, *rest = rule.topic.text.split("\n")
    return [f"{small(rule.kind)}\n{first}" if headed else first, *rest]


def _rows(block: str) -> int:
    """How many rows some text takes on a phone."""
    return sum(ceil(len(line) / _PHONE_COLUMNS) or 1 for line in plain(block).split("\n"))


def choices_card(title: str, found: list[Rule]) -> Card:
    options = [Option(rule.topic.name, rule.label, rule.kind) for rule in found[:_MOST_OFFERED]]
    choose = Select("Choose a topic", ShowRule(topic=""), "topic", options)
    more = f"These are the first {_MOST_OFFERED}. Type more of the name."
    lines = [more] if len(found) > _MOST_OFFERED else []
    return Card(title, lines, controls=[choose], private=True)


def games_card() -> Card:
    buttons = [Button(game.title, ShowRulesIndex(game=key)) for key, game in games().items()]
    return Card("Which game's rules?", controls=buttons, private=True)


def kinds_card(game: Game[Any], rules: list[Rule]) -> Card:
    kinds = {rule.kind: rule.topic.kind for rule in rules if rule.game is game}
    options = [Option(upper_first(word), kind) for kind, word in kinds.items()]
    return Card(
        f"The rules of {game.title}",
        [f"{bold('Rulings')} fill gaps that the game's author left."],
        accent=game.accent,
        controls=[Select("Choose a kind of rule", ShowRulesOfKind(name=""), "name", options)],
        private=True,
    )
