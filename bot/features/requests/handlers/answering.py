"""Answering a request for a roll, skipping an answer, and closing it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from bot.cards.card import Answer, Card
from bot.cards.markup import command
from bot.engine.cast import characters, naming
from bot.engine.core import audiences
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.controls import unpacked
from bot.engine.core.handlers import handles, run
from bot.engine.live import waits
from bot.engine.live.waits import Wait
from bot.engine.play import roll_requests
from bot.engine.play.games import Ask, game_of
from bot.engine.play.roll_requests import NO_REQUEST, ROLL_REQUEST, RollAsMeant, RollRequest
from bot.features.requests import standing, views
from bot.features.requests.actions import AnswerRequest, CloseRequest, ShowResults, SkipAnswer
from bot.features.requests.handlers import absence
from rules.model import Model
from rules.refusal import Refusal


def _open(context: Context, key: str) -> RollRequest:
    request = ROLL_REQUEST.get(context, key)
    if request is None or request.closed:
        raise Refusal("That request is closed.")
    context.settle_at(request.table_id)
    return request


@handles(AnswerRequest, prefetch=[roll_requests.prefetch])
def answer(context: Context, action: AnswerRequest) -> Answer:
    request = _open(context, action.key)
    hero = characters.acting(context, Model, action.character or _answerer(context, request).ref)
    if absence.was_left_out(request, hero):
        absence.let_back_in(context, action.key, request, hero)
    elif hero.ref in request.results:
        raise Refusal(f"{hero.name} has rolled for this already.")
    if hero.table_id != request.table_id:
        raise Refusal(f"{hero.name} has left this table.")
    standing.require_something_to_roll(hero)
    fitting = standing.fitting(hero, action.chosen or request.roll)
    action = replace(action, character=hero.ref)
    if len(fitting) > 1:
        return views.what_to_roll(action, hero, fitting)
    from_a_menu, action = bool(action.chosen), replace(action, chosen=fitting[0])
    if action.offer_extras:
        return views.what_to_add(action, hero, standing.extras(hero, action.chosen))
    card = _roll(context, hero, action)
    if from_a_menu and isinstance(card, Card) and context.rolled and not context.approved:
        return replace(card, leaves_behind=views.used_menu(hero))
    return card


def _roll(context: Context, hero: Character[Any], action: AnswerRequest) -> Answer:
    """The game's own roll. If the game does not report back, its card's title is the result."""
    ask = cast("Ask[Any]", game_of(hero).ask)
    context.answer_request(action.key)
    answering = roll_requests.answered_by(context, hero, action.chosen)
    rolling = ask.action(hero.ref, action.chosen, answering.target(None))
    if answering.request and answering.request.hidden:  # so too if it must wait for approval
        context.hide_rolls()
    if action.extras and ask.with_extras:
        rolling = ask.with_extras(rolling, action.extras)
    card = run(context, rolling)
    if isinstance(card, Card) and context.rolled:
        return roll_requests.answered_by(context, hero, action.chosen).settle(card, None)
    return card


@handles(RollAsMeant, prefetch=[roll_requests.prefetch])
def roll_as_meant(context: Context, action: RollAsMeant) -> Answer:
    if action.key != NO_REQUEST and action.hero in _open(context, action.key).results:
        raise Refusal("That character has rolled for this already.")
    context.answer_request(f"{action.key} {action.what}")
    return run(context, unpacked(action.command))


@handles(ShowResults, read_only=True)
def show_results(context: Context, action: ShowResults) -> Card:
    request = ROLL_REQUEST.get(context, action.key)
    if request is None:
        raise Refusal(f"That request is over. {command('log')} has the rolls that you may see.")
    context.settle_at(request.table_id)
    place = audiences.of_play_in(request.channel or context.home, secluded=request.in_private)
    if not audiences.includes(context, place):
        raise Refusal("That request is not for you.")
    return views.private_results(context, request)


def _answerer(context: Context, request: RollRequest) -> Character[Any]:
    """The caller's own character; for a GM who has none waiting, anyone's."""
    everyone = standing.waiting(context, request)
    own = [hero for hero in everyone if hero.owner == context.user]
    own = own or [h for h in characters.mine(context, Model) if absence.was_left_out(request, h)]
    waiting = own or (everyone if context.is_gm else [])
    if len(waiting) == 1 and (own or waiting[0].is_npc):
        return waiting[0]
    if waiting:  # a GM always picks, so that a stray tap never rolls for a player
        raise naming.Undecided(waiting)
    for hero in characters.mine(context, Model):
        if hero.ref in request.asked and hero.ref not in request.rolls and standing.excuse(hero):
            raise Refusal(f"{hero.name} is {standing.excuse(hero)}, and does not roll for this.")
        if hero.ref in request.results:
            raise Refusal("You have rolled for this already, or were passed over.")
    raise Refusal("That request is not for you.")


@handles(CloseRequest)
def close(context: Context, action: CloseRequest) -> Card:
    request = _open(context, action.key)
    context.require_gm("close a request")
    ROLL_REQUEST.put(context, request.but(closed=True), action.key)
    return views.closed(request)


@handles(SkipAnswer)
def skip(context: Context, action: SkipAnswer) -> Answer:
    """Stalling is no way out of damage: the roll is then made for them."""
    request = _open(context, action.key)
    context.require_gm("go on without a roll")
    hero = characters.target(context, Model, action.target)
    if hero not in standing.waiting(context, request):
        raise Refusal(f"That request is not waiting for {hero.name}.")
    if request.damage:
        chosen = standing.fitting(hero, request.roll)[0]
        return _roll(context, hero, AnswerRequest(key=action.key, chosen=chosen))
    ROLL_REQUEST.put(
        context, request.with_result(hero.ref, f"{hero.name} did not roll"), action.key
    )
    return views.passed_over(request, hero)


@waits.source(ROLL_REQUEST.kind)
def _waits(context: Context) -> Iterator[Wait]:
    for key, request in ROLL_REQUEST.at_table(context).items():
        for hero in standing.waiting(context, request):
            yield Wait(
                character=hero,
                what=views.task(request),
                since=request.since,
                channel=request.channel or context.home,
                answer=AnswerRequest(key=key, character=hero.ref),
                skip=SkipAnswer(key=key, target=hero.ref),
                secluded=request.in_private,
            )
