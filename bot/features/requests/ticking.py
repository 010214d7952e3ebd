"""Filling a progress clock by the results of a request."""

from dataclasses import replace

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.play import places, roll_requests
from bot.engine.play.roll_requests import RollRequest
from bot.features.clocks import state
from bot.features.clocks.state import CLOCK, FILLED, Clock, Filled
from bot.features.clocks.views import ticked
from rules import names
from rules.refusal import Refusal


def chosen(context: Context, typed: str, *, hidden: bool) -> str:
    """Return the key of the clock that the GM named, or refuse."""
    clocks = state.visible(context)
    key = names.find(typed, list(clocks), "clock", lambda each: clocks[each].name)
    if clocks[key].is_full:
        raise Refusal(f"{clocks[key].name} is full already.")
    if hidden and not clocks[key].secret:
        raise Refusal(
            f"Everyone can see {clocks[key].name}, so its ticks would give hidden results away."
            " Make the clock secret, or leave out hidden."
        )
    return key


def clock_of(context: Context, request: RollRequest) -> Clock | None:
    return CLOCK.get(context, request.clock) if request.clock else None


def public_name(context: Context, request: RollRequest) -> str:
    """Return the name of the request's clock, or nothing if it is secret or there is none."""
    clock = clock_of(context, request)
    return clock.name if clock and not clock.secret else ""


def _for_gm(context: Context, news: Card) -> list[Card]:
    """Return the news in private if a GM rolled; or else for a prep channel, if there is one."""
    if context.is_gm and not context.approved:
        return [replace(news, private=True)]
    return [places.posted_in(news, prep, secluded=True) for prep in context.table.prep[:1]]


def _tick(context: Context, key: str, by: int, card: Card) -> tuple[int, Card]:
    before = CLOCK.get(context, key)
    if before is None:
        return 0, card
    after = before.but(filled=min(max(before.filled + by, 0), before.segments))
    if after == before:
        return 0, card
    CLOCK.put(context, after, key)
    shown = ticked(key, before, after)
    news = Card(shown.title, shown.lines, accent=shown.accent)
    if after.secret:
        told = _for_gm(context, news)
        if after.is_full and not told:
            FILLED.put(context, Filled(channel=context.reply_channel, since=context.now), key)
        card = card.plus(also=told)
    elif card.is_private or context.hidden:
        card = card.plus(also=[replace(news, also=shown.also)])
    else:
        card = card.plus(lines=[f"{shown.title} of {after.segments}"], also=shown.also)
    return after.filled - before.filled, card


roll_requests.tick_clocks_with(_tick)
