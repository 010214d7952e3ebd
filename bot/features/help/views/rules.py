"""The cards of `/rules`."""

from typing import Any

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Button, Card, Option, Select
from bot.cards.markup import bold, small
from bot.engine.play.games import Game, games
from bot.features.help import catalogue
from bot.features.help.actions import ShowRule, ShowRulesIndex, ShowRulesOfKind
from bot.features.help.catalogue import Rule
from rules.text import fold, quoted, upper_first

_MOST_TOGETHER, _MOST_OFFERED = 3, 8 * MOST_OPTIONS


def rules_card(typed: str, found: list[Rule]) -> Card:
    """One rule; a few that share a name; or else a choice among them."""
    first = found[0]
    title, accent = first.topic.name, first.game.accent
    if len(found) == 1:
        return Card(title, [first.topic.text], footnote=first.kind, accent=accent)
    if len(found) <= _MOST_TOGETHER and len({fold(rule.topic.name) for rule in found}) == 1:
        texts = [f"{small(rule.kind)}\n{rule.topic.text}" for rule in found]
        if pages.fits(texts):
            return Card(title, texts, accent=accent)
    return choices_card(f"Rules on {quoted(typed)}", found)


def choices_card(title: str, found: list[Rule]) -> Card:
    options = [Option(rule.topic.name, rule.label, rule.kind) for rule in found[:_MOST_OFFERED]]
    choose = Select("Choose a topic", ShowRule(topic=""), "topic", options)
    more = f"These are the first {_MOST_OFFERED}. Type more of the name."
    lines = [more] if len(found) > _MOST_OFFERED else []
    return Card(title, lines, controls=[choose], private=True)


def games_card() -> Card:
    buttons = [Button(game.title, ShowRulesIndex(game=key)) for key, game in games().items()]
    return Card("Which game's rules?", controls=buttons, private=True)


def kinds_card(game: Game[Any]) -> Card:
    kinds = {rule.kind: rule.topic.kind for rule in catalogue.rules() if rule.game is game}
    options = [Option(upper_first(word), kind) for kind, word in kinds.items()]
    return Card(
        f"The rules of {game.title}",
        [f"{bold('Rulings')} fill gaps that the game's author left."],
        accent=game.accent,
        controls=[Select("Choose a kind of rule", ShowRulesOfKind(name=""), "name", options)],
        private=True,
    )
