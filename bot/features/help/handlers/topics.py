"""`/help`: from "what do you want to play?" to a first roll in three taps."""

from bot.cards.card import Button, Card
from bot.cards.markup import bold, plain
from bot.engine.autocomplete import Suggester
from bot.engine.context import Context
from bot.engine.games import games
from bot.engine.handlers import handles
from bot.features.help.actions import ShowHelp, ShowRulesIndex
from bot.features.help.views.guides import PAGES
from rules import names

_OTHER_NAMES = {"GM": "Running a table", "Roll": "Dice", "Data": "Privacy", "Sheet": "Characters"}


def _topics() -> list[str]:
    return [*(game.title for game in games().values() if game.guide), *PAGES]


@handles(ShowHelp, read_only=True)
def help_page(_context: Context, action: ShowHelp) -> Card:
    """`in_server` is false where only dice work: in DMs, and in servers that lack the bot."""
    if not action.topic:
        return _front(action.in_server)
    title, back = _title(action.topic), Button("Back", ShowHelp(in_server=action.in_server))
    game = next((game for game in games().values() if game.title == title), None)
    if not (game and game.guide):
        return Card(title, PAGES[title], controls=[back], private=True, replace=True)
    start = [Button("Make me a character", game.guide.quick_start(), "primary")] * action.in_server
    return Card(
        title,
        [game.guide.pitch, "", *game.guide.steps],
        footnote="" if action.in_server else "Characters live in servers that have added the bot.",
        accent=game.accent,
        controls=[*start, Button("Rules", ShowRulesIndex(game=game.key)), back],
        private=True,
        replace=True,
    )


def _title(typed: str) -> str:
    """The page with that name; failing that, the game whose pitch or commands have the word."""
    if found := names.matches(typed, _topics()):
        return found[0] if len(found) == 1 else names.find(typed, _topics(), "help topic")
    texts = {page: name for name, page in _OTHER_NAMES.items()}
    texts |= {
        g.title: " ".join([g.guide.pitch, *g.guide.steps]) for g in games().values() if g.guide
    }
    for among in (texts, {title: " ".join(lines) for title, lines in PAGES.items()}):
        words = {title: plain(text).replace("/", " ") for title, text in among.items()}
        if found := names.matches(typed.lstrip("/"), words, words.__getitem__):
            return found[0]
    raise names.unknown(typed, _topics(), "help topic")


def _front(in_server: bool) -> Card:
    guided = [(game.title, game.guide.pitch) for game in games().values() if game.guide]
    return Card(
        "What do you want to play?",
        [f"{bold(title)}: {pitch}" for title, pitch in guided],
        controls=[
            [
                Button(title, ShowHelp(topic=title, in_server=in_server), "primary")
                for title, _pitch in guided
            ],
            [Button(title, ShowHelp(topic=title, in_server=in_server)) for title in PAGES],
        ],
        private=True,
        replace=True,
    )


TOPICS = Suggester(lambda _context, _options: _topics())
