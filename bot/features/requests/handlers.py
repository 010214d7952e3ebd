"""The GM's request for a roll: a card that waits for as long as it takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from bot.cards.card import Answer, Card
from bot.engine import characters, naming, roll_requests, waits
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import Ask, game_of
from bot.engine.handlers import handles, run
from bot.engine.roll_requests import ROLL_REQUEST, RollRequest
from bot.engine.waits import Wait
from bot.features.requests import state, views
from bot.features.requests.actions import AnswerRequest, AskForRoll, CloseRequest, SkipAnswer
from rules import hazards
from rules.hazards import Hazard
from rules.model import Model
from rules.refusal import Refusal
from rules.text import tidy

MOST_OPEN = 10


@handles(AskForRoll)
def ask(context: Context, action: AskForRoll) -> Card:
    context.require_gm("ask for a roll")
    whom = [
        each for each in characters.target_or_party(context, action.target) if game_of(each).ask
    ]
    if not whom:
        raise Refusal("Nobody is seated at this table yet, so there is nobody to ask.")
    if action.target:
        _require_something_to_roll(whom[0])
    elif all(map(state.excuse, whom)):
        raise Refusal(f"Nobody in the party can roll. {whom[0].name} is {state.excuse(whom[0])}.")
    request = RollRequest(
        roll=_proper_name(tidy(action.roll, "A roll"), whom) if action.roll else "",
        target=action.number,
        reason=tidy(action.reason, "A reason") if action.reason else "",
        asked=tuple(hero.ref for hero in whom),
        since=context.now,
        table_id=context.table_id,
        in_private=context.secluded,
        channel=context.caller.channel,
        by_name=bool(action.target),
        damage=_damage(context, action, whom),
    )
    waiting = state.waiting(context, request)
    for hero in whom:
        if hero not in waiting:  # healing them later does not put them back in the way of it
            request = request.with_result(hero.ref, views.excused(hero))
    was_full = _make_room(context)
    card = views.request_card(context, ROLL_REQUEST.add(context, request), request)
    card.ping = [hero.owner for hero in waiting if hero.owner]
    if was_full:
        card.also = [views.oldest_closed(MOST_OPEN)]
    return card


def _proper_name(typed: str, whom: Sequence[Character[Any]]) -> str:
    """“Intelligence” for “int”, if it is that to all of them, and none of them is secret."""
    if any(hero.secret for hero in whom):
        return typed
    meanings = {tuple(roll_requests.meant(hero, typed)) for hero in whom if not state.excuse(hero)}
    [first, *others] = meanings or [()]
    return first[0] if len(first) == 1 and not others else typed


def _require_something_to_roll(hero: Character[Any]) -> None:
    if hero.damaged or not hero.finished or not roll_requests.choices(hero):
        raise Refusal(f"{hero.name} is {state.excuse(hero)}, and has nothing to roll.")


def _damage(context: Context, action: AskForRoll, whom: Sequence[Character[Any]]) -> Hazard | None:
    if not action.damage:
        if action.half:
            raise Refusal("The half option needs some damage to halve. Give the damage too.")
        return None
    for game in map(game_of, whom):
        if game.ask and game.ask.needs_target and action.number is None:
            raise Refusal(f"Give a target too. Without one, no {game.title} roll can fail.")
    return hazards.roll(action.damage, context, half=action.half)


def _make_room(context: Context) -> bool:
    """Drop the requests that are finished, and say whether an open one had to go too."""
    earlier = ROLL_REQUEST.at_table(context)
    still_open = [key for key, each in earlier.items() if state.waiting(context, each)]
    unsettled = [
        key
        for key, each in earlier.items()
        if key not in still_open and state.may_change(context, each)
    ]
    # The latest stays even if it is finished, as its card may not show the last result yet.
    kept = {*still_open[1 - MOST_OPEN :], *unsettled[-MOST_OPEN:], *list(earlier)[-1:]}
    for key in earlier.keys() - kept:
        context.session.delete(f"{ROLL_REQUEST.kind}:{key}", undoable=False)
    return len(still_open) >= MOST_OPEN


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
    if hero.ref in request.results:
        raise Refusal(f"{hero.name} has rolled for this already.")
    if hero.table_id != request.table_id:
        raise Refusal(f"{hero.name} has left this table.")
    _require_something_to_roll(hero)
    fitting = state.fitting(hero, action.chosen or request.roll)
    action = replace(action, character=hero.ref)
    if len(fitting) > 1:
        return views.what_to_roll(action, hero, fitting)
    from_a_menu, action = bool(action.chosen), replace(action, chosen=fitting[0])
    if action.offer_extras:
        return views.what_to_add(action, hero, state.extras(hero, action.chosen))
    card = _roll(context, hero, action)
    if from_a_menu and isinstance(card, Card) and context.rolled and not context.approved:
        card.leaves_behind = views.used_menu(hero)
    return card


def _roll(context: Context, hero: Character[Any], action: AnswerRequest) -> Answer:
    """The game's own roll. If the game does not report back, its card's title is the result."""
    ask, context.roll_request = cast("Ask[Any]", game_of(hero).ask), action.key
    answering = roll_requests.answered_by(context, hero, action.chosen)
    rolling = ask.action(hero.ref, action.chosen, answering.target(None))
    if action.extras and ask.with_extras:
        rolling = ask.with_extras(rolling, action.extras)
    card = run(context, rolling)
    if isinstance(card, Card) and context.rolled:
        roll_requests.answered_by(context, hero, action.chosen).settle(card, None)
    return card


def _answerer(context: Context, request: RollRequest) -> Character[Any]:
    """The caller's own character; for a GM who has none waiting, anyone's."""
    everyone = state.waiting(context, request)
    own = [hero for hero in everyone if hero.owner == context.user]
    waiting = own or (everyone if context.is_gm else [])
    if len(waiting) == 1 and (own or waiting[0].is_npc):
        return waiting[0]
    if waiting:  # a GM always picks, so that a stray tap never rolls for a player
        raise naming.Undecided(waiting)
    for hero in characters.mine(context, Model):
        if hero.ref in request.asked and hero.ref not in request.rolls and state.excuse(hero):
            raise Refusal(f"{hero.name} is {state.excuse(hero)}, and does not roll for this.")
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
    if hero not in state.waiting(context, request):
        raise Refusal(f"That request is not waiting for {hero.name}.")
    if request.damage:
        chosen = state.fitting(hero, request.roll)[0]
        return _roll(context, hero, AnswerRequest(key=action.key, chosen=chosen))
    ROLL_REQUEST.put(
        context, request.with_result(hero.ref, f"{hero.name} did not roll"), action.key
    )
    return views.passed_over(request, hero)


@waits.source(ROLL_REQUEST.kind)
def _waits(context: Context) -> Iterator[Wait]:
    for key, request in ROLL_REQUEST.at_table(context).items():
        for hero in state.waiting(context, request):
            yield Wait(
                character=hero,
                what=f"roll {request.roll}".strip(),
                since=request.since,
                channel=request.channel or context.home,
                answer=AnswerRequest(key=key, character=hero.ref),
                skip=SkipAnswer(key=key, target=hero.ref),
                secluded=request.in_private,
            )
