"""Asking the party, or some characters, for a roll."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.engine.cast import away, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import groups, roll_requests
from bot.engine.play.games import game_of
from bot.engine.play.roll_requests import ROLL_REQUEST, RollRequest
from bot.features.requests import standing, ticking, views
from bot.features.requests.actions import AskForRoll
from bot.features.requests.handlers import absence
from rules import hazards
from rules.hazards import Hazard
from rules.refusal import Refusal
from rules.text import tidy

MOST_OPEN = 10


@handles(AskForRoll)
def ask(context: Context, action: AskForRoll) -> Card:
    context.require_gm("ask for a roll")
    whom = [each for each in groups.named_or_party(context, action.target) if game_of(each).ask]
    if not whom:
        raise Refusal("Nobody is seated at this table yet, so there is nobody to ask.")
    by_name = all(hero.ref in context.targets.values() for hero in whom)
    if by_name:
        for hero in whom:
            standing.require_something_to_roll(hero)
    elif all(map(standing.excuse, whom)):
        nobody = "None of them" if action.target else "Nobody in the party"
        raise Refusal(f"{nobody} can roll. {whom[0].name} is {standing.excuse(whom[0])}.")
    elif all(standing.excuse(hero) or away.has_owner_away(hero) for hero in whom):
        raise Refusal("Everyone who could roll is away. To ask anyway, name the characters.")
    if action.damage and action.hidden and not all(hero.secret for hero in whom):
        raise Refusal(
            "Everyone can see a sheet, so damage would give a hidden result away. Ask without"
            " hidden; or without damage, and deal it when the table may know."
        )
    if action.damage or action.clock:
        _require_a_way_to_fail(action, whom)
    request = RollRequest(
        roll=_proper_name(tidy(action.roll, "A roll"), whom) if action.roll else "",
        target=action.number,
        reason=tidy(action.reason, "A reason") if action.reason else "",
        asked=tuple(hero.ref for hero in whom),
        since=context.now,
        table_id=context.table_id,
        in_private=context.secluded,
        channel=context.caller.channel,
        by_name=by_name,
        damage=_damage(context, action),
        hidden=action.hidden,
        clock=ticking.chosen(context, action.clock, hidden=action.hidden) if action.clock else "",
    )
    waiting = standing.waiting(context, request)
    for hero in whom:
        if hero not in waiting:  # healing them later does not put them back in the way of it
            request = request.with_result(hero.ref, views.excused(hero))
    if not by_name:
        request = absence.without_the_away(context, request)
        waiting = standing.waiting(context, request)
    was_full = _make_room(context)
    card = views.request_card(context, ROLL_REQUEST.add(context, request), request)
    called = [
        user for hero in waiting if hero.owner for user in permissions.deciders(context, hero)
    ]
    following = [views.oldest_closed(MOST_OPEN)] if was_full else []
    if (clock := ticking.clock_of(context, request)) and clock.secret:
        following.append(views.ticks_in_secret(clock.name))
    return replace(card, ping=list(dict.fromkeys(called)), also=following)


def _proper_name(typed: str, whom: Sequence[Character[Any]]) -> str:
    """“Intelligence” for “int”, if it is that to all of them, and none of them is secret."""
    if any(hero.secret for hero in whom):
        return typed
    meanings = {
        tuple(roll_requests.meant(hero, typed)) for hero in whom if not standing.excuse(hero)
    }
    [first, *others] = meanings or [()]
    return first[0] if len(first) == 1 and not others else typed


def _require_a_way_to_fail(action: AskForRoll, whom: Sequence[Character[Any]]) -> None:
    for game in map(game_of, whom):
        if game.ask and game.ask.needs_target and action.number is None:
            raise Refusal(
                f"Give a target too. Without one, no {game.title} roll can fail. To leave those"
                " characters out, name the others, or their game, in the character option."
            )


def _damage(context: Context, action: AskForRoll) -> Hazard | None:
    if not action.damage:
        if action.half:
            raise Refusal("The half option needs some damage to halve. Give the damage too.")
        return None
    return hazards.roll(action.damage, context, half=action.half)


def _make_room(context: Context) -> bool:
    """Drop the requests that are finished, and say whether an open one had to go too."""
    earlier = ROLL_REQUEST.at_table(context)
    still_open = [key for key, each in earlier.items() if standing.waiting(context, each)]
    unsettled = [
        key
        for key, each in earlier.items()
        if key not in still_open and standing.may_change(context, each)
    ]
    # The latest stays even if it is finished, as its card may not show the last result yet.
    kept = {*still_open[1 - MOST_OPEN :], *unsettled[-MOST_OPEN:], *list(earlier)[-1:]}
    for key in earlier.keys() - kept:
        context.session.delete(f"{ROLL_REQUEST.kind}:{key}", undoable=False)
    return len(still_open) >= MOST_OPEN
