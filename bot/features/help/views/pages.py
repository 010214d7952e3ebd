"""The cards of `/help`: from "what do you want to play?" to a game's first steps."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from bot.cards.card import Button, Card
from bot.cards.markup import RULE, bold, small
from bot.engine.play.games import Game, Guide
from bot.engine.play.guides import ChooseArchetype
from bot.features.help import catalogue
from bot.features.help.actions import Practise, ShowHelp, ShowRulesIndex
from bot.features.help.pages import FRONT, PAGES
from bot.features.packs.actions import ListOneShots


def front_page(*, in_server: bool) -> Card:
    """`in_server` is false where only dice work: in DMs, and in servers that lack the bot."""
    guides = catalogue.guides()
    return Card(
        "What do you want to play?",
        [RULE, *(f"{bold(title)}\n{small(guide.pitch)}" for title, (_, guide) in guides.items())],
        controls=[
            _links(guides, "primary", in_server=in_server),
            _links(PAGES, "plain", in_server=in_server),
            [Button("Run a one-shot", ListOneShots())] if in_server else [],
        ],
        private=True,
        replace=True,
    )


def page(title: str, see_also: Sequence[str], *, in_server: bool) -> Card:
    if title == FRONT:
        return front_page(in_server=in_server)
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
