"""The card of a request for a roll, which collects the results."""

from typing import Any

from bot.cards import pages
from bot.cards.card import Accent, Button, Card, Option, Select
from bot.cards.markup import member
from bot.engine import live_cards
from bot.engine.character import Character
from bot.engine.context import Context
from bot.features.requests import state
from bot.features.requests.actions import AnswerRequest, CloseRequest
from bot.features.requests.state import ROLL_REQUEST, RollRequest
from rules import names
from rules.text import clip, count

_MOST_NAMED = 6


@live_cards.draws(ROLL_REQUEST.kind)
def live_card(context: Context, key: str) -> Card:
    request = ROLL_REQUEST.get(context, key)
    if request is None:
        return Card("This request for a roll is closed")
    return request_card(context, key, request)


def request_card(context: Context, key: str, request: RollRequest) -> Card:
    against = "" if request.target is None else f" against {request.target}"
    title = f"The GM asks for {request.roll or 'a roll'}{against}"
    waiting = state.waiting(context, request)
    awaited = _awaited(waiting)
    lines = [request.reason] if request.reason else []
    room = pages.ROOM - sum(map(pages.size, [title, *lines, *awaited]))
    lines += pages.first(state.results(context, request), room) + awaited
    if not waiting:
        return Card(title, lines, footnote=_ending(request))
    buttons = [
        Button("Roll", AnswerRequest(key=key), "primary"),
        Button("Close", CloseRequest(key=key)),
    ]
    live = f"{ROLL_REQUEST.kind}:{key}"
    return Card(title, lines, accent=Accent.PARTIAL, controls=buttons, live=live)


def _awaited(waiting: list[Character[Any]]) -> list[str]:
    if len(waiting) > _MOST_NAMED:
        owners = dict.fromkeys(member(hero.owner) for hero in waiting if hero.owner)
        return [f"Waiting for {count(len(waiting), 'character')}: {' '.join(owners)}"]
    return [
        f"Waiting for {hero.name}" + (f" · {member(hero.owner)}" if hero.owner else "")
        for hero in waiting
    ]


def _ending(request: RollRequest) -> str:
    if request.closed:
        return "Closed by the GM"
    everyone = len(request.results) == len(request.asked)
    return "Everyone has rolled" if everyone else "The others have left the table"


def what_to_roll(key: str, request: RollRequest, hero: Character[Any]) -> Card:
    choices = state.choices(hero)
    fitting = dict.fromkeys(names.matches(request.roll, choices) or choices)
    options = [Option(each, clip(each, 100)) for each in fitting]
    answer = AnswerRequest(key=key, character=hero.ref)
    select = Select("Choose what to roll", answer, "chosen", options)
    return Card(f"What does {hero.name} roll?", controls=[select], private=True)


def oldest_closed(most_open: int) -> Card:
    return Card(f"A table keeps {most_open} requests open, so the oldest has closed")


def closed(request: RollRequest) -> Card:
    return Card(f"The GM closes the request for {request.roll or 'a roll'}")


def passed_over(request: RollRequest, hero: Character[Any]) -> Card:
    return Card(f"The table goes on without {hero.name}'s {request.roll or 'roll'}")
