"""The card of a request for a roll, which collects the results."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Accent, Button, Card, Option, Select
from bot.cards.markup import bold, command, member, small
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.live import live_cards
from bot.engine.play import roll_requests
from bot.engine.play.roll_requests import ROLL_REQUEST, RollRequest
from bot.features.requests import standing, ticking
from bot.features.requests.actions import AnswerRequest, CloseRequest, ShowResults
from rules.hazards import Hazard
from rules.text import abridged, clip, count

_MOST_NAMED, _MOST_FACES = 6, 20


@live_cards.draws(ROLL_REQUEST.kind)
def live_card(context: Context, key: str) -> Card:
    request = ROLL_REQUEST.get(context, key)
    if request is None:
        return Card("This request for a roll is closed")
    return request_card(context, key, request)


def request_card(context: Context, key: str, request: RollRequest) -> Card:
    title = f"The GM asks for {request.wanted}"
    waiting = standing.waiting(context, request)
    unable = [excused(hero) for hero in standing.owing(context, request) if hero not in waiting]
    closing = [*abridged(unable, _MOST_NAMED, "{} more cannot roll"), *_awaited(waiting)]
    lines = [request.reason] if request.reason else []
    if request.damage:
        lines.append(_damage(request.damage))
    if clock := ticking.public_name(context, request):
        lines.append(f"Each result ticks {bold(clock)}")
    if request.hidden:
        lines.append(small("Each result is seen only by its player and the GM"))
    room = pages.ROOM - sum(map(pages.size, [title, *lines, *closing]))
    lines += pages.first(roll_requests.results(context, request), room) + closing
    live = f"{ROLL_REQUEST.kind}:{key}" if standing.may_change(context, request) else ""
    looking = [Button("Results", ShowResults(key=key))] if request.hidden and request.rolls else []
    if not waiting:
        ending = _ending(request, everyone_able=not unable)
        return Card(title, lines, footnote=ending, controls=looking, live=live)
    buttons = [Button("Roll", AnswerRequest(key=key), "primary")]
    if any(standing.has_extras(hero, request) for hero in waiting):
        buttons.append(Button("Add to it…", AnswerRequest(key=key, offer_extras=True)))
    buttons += [*looking, Button("Close", CloseRequest(key=key))]
    return Card(title, lines, accent=Accent.PARTIAL, controls=buttons, live=live)


def private_results(context: Context, request: RollRequest) -> Card:
    lines = roll_requests.results(context, request, privately=True)
    if context.is_gm and (clock := ticking.clock_of(context, request)):
        lines.insert(0, f"{bold(clock.name)} is at {clock.filled} of {clock.segments}")
    return Card(f"Results for {request.wanted}", pages.first(lines), private=True)


def ticks_in_secret(clock: str) -> Card:
    hint = f"Players are told nothing of it. {command('clock')} shows how it stands."
    return Card(f"Each result ticks the secret clock {clock}", [hint], private=True)


def task(request: RollRequest) -> str:
    """What a wait says: "roll Burglar against 20: The lock · failing costs 3 damage"."""
    rolling = f"roll {request.wanted}" if request.roll else request.wanted.removeprefix("a ")
    return ": ".join(filter(None, [rolling, request.stakes]))


def excused(hero: Character[Any]) -> str:
    return small(f"Not waiting for {hero.name}, who is {standing.excuse(hero)}")


def absent(hero: Character[Any]) -> str:
    return small(f"Not waiting for {hero.name}, whose player is away")


def _damage(hazard: Hazard) -> str:
    damage = bold(" ".join(filter(None, [str(hazard.amount), hazard.kind, "damage"])))
    faces = " ".join(abridged([str(face) for face in hazard.faces], _MOST_FACES))
    rolled = f" ({hazard.formula}: {faces})" if hazard.formula else ""
    return f"{damage}{rolled}; {'half' if hazard.half else 'none'} on a success"


def _awaited(waiting: list[Character[Any]]) -> list[str]:
    if len(waiting) > _MOST_NAMED:
        owners = dict.fromkeys(member(hero.owner) for hero in waiting if hero.owner)
        return [f"Waiting for {count(len(waiting), 'character')}: {' '.join(owners)}"]
    return [
        f"Waiting for {hero.name}" + (f" · {member(hero.owner)}" if hero.owner else "")
        for hero in waiting
    ]


def _ending(request: RollRequest, *, everyone_able: bool) -> str:
    if request.closed:
        return "Closed by the GM"
    if everyone_able and len(request.results) < len(request.asked):
        return "The others have left the table"
    passed_over = len(request.rolls) < len(request.asked)
    return "Nobody else is to roll" if passed_over or not everyone_able else "Everyone has rolled"


def what_to_roll(answer: AnswerRequest, hero: Character[Any], choices: Sequence[str]) -> Card:
    options = [Option(each, clip(each, 100)) for each in dict.fromkeys(choices)]
    select = Select("Choose what to roll", answer, "chosen", options)
    return Card(f"What does {hero.name} roll?", controls=[select], private=True)


def what_to_add(answer: AnswerRequest, hero: Character[Any], extras: Sequence[Option]) -> Card:
    rolling = replace(answer, offer_extras=False)
    select = Select("Choose one or more, and roll", rolling, "extras", extras, most=MOST_OPTIONS)
    return Card(
        f"What does {hero.name} add to {answer.chosen}?",
        [] if extras else ["Nothing on the sheet can be added to it just now."],
        controls=[select, Button("Roll with nothing added", rolling)],
        private=True,
    )


def used_menu(hero: Character[Any]) -> Card:
    return Card(f"{hero.name} has rolled", private=True)


def oldest_closed(most_open: int) -> Card:
    return Card(f"A table keeps {most_open} requests open, so the oldest has closed")


def closed(request: RollRequest) -> Card:
    return Card(f"The GM closes the request for {request.roll or 'a roll'}")


def passed_over(request: RollRequest, hero: Character[Any]) -> Card:
    return Card(f"The table goes on without {hero.name}'s {request.roll or 'roll'}")
