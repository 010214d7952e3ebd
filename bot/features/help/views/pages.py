"""The cards of `/help`: from "what do you want to play?" to a game's first steps."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from bot.cards.card import Button, Card, Option, Select
from bot.cards.markup import RULE, bold, command, small
from bot.engine.play import screens
from bot.engine.play.games import Game, Guide, games
from bot.engine.play.guides import ChooseArchetype
from bot.features.help import catalogue
from bot.features.help.actions import Practise, ShowHelp, ShowRulesIndex
from bot.features.help.pages import PAGES
from bot.features.packs.actions import ListOneShots
from rules.text import listing

_MOST_PITCHED = 2  # of the games that a table plays
_PAGE_OPTIONS = [Option(title, title) for title in PAGES]
_FIVE_COMMANDS = [
    f"{command('sheet')} your character",
    f"{command('roll')} any dice",
    f"{command('say')} speak in character",
    f"{command('todo')} what waits on you",
    f"{command('help')} this page",
    small(f"A GM needs one more: {command('gm screen')}"),
]


def front_page(played: Sequence[Game[Any]], *, in_server: bool, for_manager: bool = False) -> Card:
    """`in_server` is false where only dice work: in DMs, and in servers that lack the bot."""
    guides = catalogue.guides()
    first = [title for title, (game, _) in guides.items() if game in played] or list(guides)
    others = [title for title in guides if title not in first]
    pitched = first if len(played) <= _MOST_PITCHED else []
    pitches = [f"{bold(title)}\n{small(guides[title][1].pitch)}" for title in pitched]
    one_shot = [Button("Run a one-shot", ListOneShots())] if in_server else []
    return Card(
        f"This table plays {listing(first)}" if played else "What do you want to play?",
        [*(_FIVE_COMMANDS if in_server else []), *([RULE, *pitches] if pitches else [])],
        footnote=_how_to_hide(played) if played and for_manager else "",
        controls=[
            _links(first, "primary", in_server=in_server)
            + _links(others, "plain", in_server=in_server),
            Select("More help", ShowHelp(in_server=in_server), "topic", _PAGE_OPTIONS),
            one_shot + _links(["Credits"], "plain", in_server=in_server),
        ],
        private=True,
        replace=True,
    )


def _how_to_hide(played: Sequence[Game[Any]]) -> str:
    unplayed = [screens.of(game) for game in games().values() if game not in played]
    names = [f"/{name}" for screen in unplayed if screen for name in screen.commands]
    where = "Server Settings › Integrations › Derring"
    return f"You can hide {listing(names)} in {where}." if names else ""


def page(title: str, see_also: Sequence[str], *, in_server: bool) -> Card:
    if title in PAGES:
        card = Card(title, PAGES[title], private=True, replace=True)
    else:
        card = _game_page(*catalogue.guides()[title], in_server=in_server)
    back = Button("Back", ShowHelp(in_server=in_server))
    return card.plus(controls=[back, _links(see_also, "plain", in_server=in_server)])


def _game_page(game: Game[Any], guide: Guide, *, in_server: bool) -> Card:
    buttons = [Button("Practice scene", Practise(game=game.key, in_server=in_server))]
    if in_server:
        buttons.insert(0, Button("Make me a character", ChooseArchetype(game=game.key), "primary"))
    return Card(
        game.title,
        [guide.pitch, RULE, *map(small, guide.steps)],
        footnote="" if in_server else "Characters live in servers that have added the bot.",
        accent=game.accent,
        controls=[*buttons, Button("Rules", ShowRulesIndex(game=game.key))],
        private=True,
        replace=True,
    )


def _links(
    titles: Iterable[str], style: Literal["plain", "primary"], *, in_server: bool
) -> list[Button]:
    return [Button(title, ShowHelp(topic=title, in_server=in_server), style) for title in titles]
