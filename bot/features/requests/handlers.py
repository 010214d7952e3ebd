"""The GM's request for a roll: a card that waits for as long as it takes."""

from collections.abc import Iterator
from typing import Any

from bot.cards.card import Answer, Card
from bot.cards.markup import for_everyone, small
from bot.engine import characters, waits
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import game_of
from bot.engine.handlers import handles, run
from bot.engine.waits import Wait
from bot.features.requests import state, views
from bot.features.requests.actions import AnswerRequest, AskForRoll, CloseRequest, SkipAnswer
from bot.features.requests.state import ROLL_REQUEST, RollRequest
from rules import names
from rules.model import Model
from rules.refusal import Refusal
from rules.text import tidy

MOST_OPEN = 10


@handles(AskForRoll)
def ask(context: Context, action: AskForRoll) -> Card:
    context.require_gm("ask for a roll")
    whom = characters.target_or_party(context, action.target)
    if action.target and not state.choices(whom[0]):
        raise Refusal(f"{whom[0].name} has nothing to roll yet.")
    if not whom:
        raise Refusal("Nobody is seated at this table yet, so there is nobody to ask.")
    request = RollRequest(
        roll=tidy(action.roll, "A roll") if action.roll else "",
        target=action.number,
        reason=tidy(action.reason, "A reason") if action.reason else "",
        asked=tuple(hero.ref for hero in whom if game_of(hero).ask),
        since=context.now,
        table_id=context.table_id,
        in_private=context.secluded,
        channel=context.caller.channel,
    )
    was_full = _make_room(context)
    card = views.request_card(context, ROLL_REQUEST.add(context, request), request)
    card.ping = [hero.owner for hero in whom if hero.owner]
    if was_full:
        card.also = [views.oldest_closed(MOST_OPEN)]
    return card


def _make_room(context: Context) -> bool:
    """Drop the requests that are finished, and say whether an open one had to go too."""
    earlier = ROLL_REQUEST.at_table(context)
    still_open = [key for key, each in earlier.items() if state.waiting(context, each)]
    # The latest stays even if it is finished, as its card may not show the last result yet.
    for key in earlier.keys() - {*still_open[1 - MOST_OPEN :], *list(earlier)[-1:]}:
        context.session.delete(f"{ROLL_REQUEST.kind}:{key}", undoable=False)
    return len(still_open) >= MOST_OPEN


def _open(context: Context, key: str) -> RollRequest:
    request = ROLL_REQUEST.get(context, key)
    if request is None or request.closed:
        raise Refusal("That request is closed.")
    context.settle_at(request.table_id)
    return request


@handles(AnswerRequest)
def answer(context: Context, action: AnswerRequest) -> Answer:
    request = _open(context, action.key)
    hero = characters.acting(context, Model, action.character or _answerer(context, request).ref)
    if hero.ref in request.results:
        raise Refusal(f"{hero.name} has rolled for this already.")
    if hero.table_id != request.table_id:
        raise Refusal(f"{hero.name} has left this table.")
    card = _roll(context, hero, action.chosen or request.roll, request.target)
    if card is None:
        return views.what_to_roll(action.key, request, hero)
    if isinstance(card, Card) and context.rolled:
        unseen = card.private or context.hidden or (card.about and card.about.secret)
        result = f"{hero.name} rolled in private" if unseen else for_everyone(card.title)
        ROLL_REQUEST.put(context, request.with_result(hero.ref, result), action.key)
    return card


def _roll(context: Context, hero: Character[Any], what: str, target: int | None) -> Answer | None:
    """The game's own roll, or nothing if the words leave open what this character is to roll."""
    game, choices = game_of(hero), state.choices(hero)
    if not (choices and game.ask):
        raise Refusal(f"{hero.name} has nothing to roll yet.")
    fitting = names.matches(what, choices) if what else choices
    if len(fitting) > 1:
        return None
    try:  # a game may understand more than it lists, such as "Wits + Science"
        return run(context, game.ask.action(hero.ref, fitting[0] if fitting else what, target))
    except Refusal:
        if context.rolled or context.session.changed or (fitting and target is None):
            raise
    if target is None:
        return None
    card = _roll(context, hero, what, None)  # one target cannot suit every game of a mixed party
    if isinstance(card, Card):
        unused = f"{game.title} cannot take a target of {target}, so it plays no part."
        card.lines = [*card.lines, small(unused)]
    return card


def _answerer(context: Context, request: RollRequest) -> Character[Any]:
    """The caller's own character; for a GM who has none waiting, anyone's."""
    everyone = state.waiting(context, request)
    own = [hero for hero in everyone if hero.owner == context.user]
    waiting = own or (everyone if context.is_gm else [])
    if len(waiting) == 1 and (own or waiting[0].is_npc):
        return waiting[0]
    if waiting:  # a GM always picks, so that a stray tap never rolls for a player
        raise characters.Undecided(waiting)
    if any(hero.ref in request.results for hero in characters.mine(context, Model)):
        raise Refusal("You have rolled for this already.")
    raise Refusal("That request is not for you.")


@handles(CloseRequest)
def close(context: Context, action: CloseRequest) -> Card:
    request = _open(context, action.key)
    context.require_gm("close a request")
    ROLL_REQUEST.put(context, request.but(closed=True), action.key)
    return views.closed(request)


@handles(SkipAnswer)
def skip(context: Context, action: SkipAnswer) -> Card:
    request = _open(context, action.key)
    context.require_gm("go on without a roll")
    hero = characters.target(context, Model, action.target)
    if hero not in state.waiting(context, request):
        raise Refusal(f"That request is not waiting for {hero.name}.")
    ROLL_REQUEST.put(
        context, request.with_result(hero.ref, f"{hero.name} did not roll"), action.key
    )
    return views.passed_over(request, hero)


@waits.source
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
