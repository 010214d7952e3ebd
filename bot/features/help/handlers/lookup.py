"""`/rules`: every game's topics, found by name or browsed by kind."""

from functools import cache
from typing import Any, NamedTuple

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Button, Card, Option, Select
from bot.cards.markup import bold, small
from bot.engine.autocomplete import Suggester
from bot.engine.context import Context
from bot.engine.games import Game, Topic, games
from bot.engine.handlers import handles
from bot.features.help.actions import ShowRule, ShowRulesIndex, ShowRulesOfKind
from rules import names
from rules.text import clip, fold

_MOST_TOGETHER = 3


class _Listed(NamedTuple):
    label: str  # "Brujah (Risus clan)"
    shelf: str  # "Risus clan"
    topic: Topic
    game: Game[Any]


@cache
def _everything() -> list[_Listed]:
    return [
        _Listed(f"{clip(topic.name, 97 - len(shelf))} ({shelf})", shelf, topic, game)
        for game in games().values()
        for topic in game.topics()
        for shelf in [f"{game.title} {topic.kind}"]
    ]


@cache
def _by_name() -> dict[str, list[_Listed]]:
    index: dict[str, list[_Listed]] = {}
    for each in _everything():
        for name in {fold(each.label), fold(each.topic.name)}:
            index.setdefault(name, []).append(each)
    return index


@handles(ShowRule, read_only=True)
def rules(_context: Context, action: ShowRule) -> Card:
    found = _by_name().get(fold(action.topic)) or _search(action.topic)
    if not found:
        raise names.unknown(action.topic, [each.topic.name for each in _everything()], "topic")
    first = found[0]
    if len(found) == 1:
        return Card(
            first.topic.name, [first.topic.text], footnote=first.shelf, accent=first.game.accent
        )
    texts = [f"{small(each.shelf)}\n{each.topic.text}" for each in found[:_MOST_TOGETHER]]
    is_one_name = len({fold(each.topic.name) for each in found}) == 1
    if is_one_name and len(texts) == len(found) and pages.fits(texts):
        return Card(first.topic.name, texts, accent=first.game.accent)
    return _choices(f"Rules on “{clip(action.topic, 60)}”", found)


def _search(typed: str) -> list[_Listed]:
    """By name, then by game or kind, and then by what the text says."""
    singular = fold(typed).removesuffix("s")
    return (
        names.matches(typed, _everything(), lambda each: each.topic.name)
        or names.matches(singular, _everything(), lambda each: each.shelf)
        or names.matches(typed, _everything(), lambda each: f"{each.label} {each.topic.text}")
    )


def _choices(title: str, found: list[_Listed]) -> Card:
    options = {each.label: Option(each.topic.name, each.label, each.shelf) for each in found}
    most = 8 * MOST_OPTIONS
    lines = [f"These are the first {most}. Type more of the name."] * (len(options) > most)
    choose = Select("Choose a topic", ShowRule(topic=""), "topic", list(options.values())[:most])
    return Card(title, lines, controls=[choose], private=True)


@handles(ShowRulesIndex, read_only=True)
def index(_context: Context, action: ShowRulesIndex) -> Card:
    if action.game is None:
        buttons = [Button(each.title, ShowRulesIndex(game=key)) for key, each in games().items()]
        return Card("Which game's rules?", controls=buttons, private=True)
    shelves = {
        each.shelf: each.topic.kind for each in _everything() if each.game.key == action.game
    }
    options = [Option(kind[:1].upper() + kind[1:], shelf) for shelf, kind in shelves.items()]
    return Card(
        f"The rules of {games()[action.game].title}",
        [f"{bold('Rulings')} fill gaps that the game's author left."],
        accent=games()[action.game].accent,
        controls=[Select("Choose a kind of rule", ShowRulesOfKind(name=""), "name", options)],
        private=True,
    )


@handles(ShowRulesOfKind, read_only=True)
def shelf(_context: Context, action: ShowRulesOfKind) -> Card:
    return _choices(action.name, [each for each in _everything() if each.shelf == action.name])


TOPICS = Suggester(lambda _context, _options: [each.label for each in _everything()])
