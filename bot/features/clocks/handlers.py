"""Moving the table's clock, and making and ticking progress clocks."""

from collections.abc import Iterator

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import waits
from bot.engine.live.waits import Wait
from bot.engine.play import slips, story_time
from bot.engine.play.games import games_of
from bot.features.clocks import state, views
from bot.features.clocks.actions import (
    MakeOrShowClock,
    PassTime,
    RemoveClock,
    RevealClock,
    SeeFilledClock,
    ShowClock,
    ShowTime,
    TickClock,
)
from bot.features.clocks.state import CLOCK, FILLED, MOST_CLOCKS, USUAL_SEGMENTS, Clock
from rules import names
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, tidy


@handles(ShowTime, read_only=True)
def show_time(context: Context, _action: ShowTime) -> Card:
    return views.time_now(context, story_time.now(context))


@handles(PassTime, prefetch=[characters.whole_table])
@story_time.asks_about_spans
def pass_time(context: Context, action: PassTime) -> Card:
    context.require_gm("move the clock")
    span, dice = story_time.roll_span(context, action.span)
    passed, followed = story_time.advance(context, span)
    played = games_of(characters.party(context, Model))
    refills = [each for game in played for each in game.refreshes]
    fitting = dict.fromkeys(each.label for each in refills if each.fits and each.fits(passed))
    return views.time_passed(passed, [*dice, *followed], list(fitting))


@handles(MakeOrShowClock)
def make_or_show(context: Context, action: MakeOrShowClock) -> Card:
    """A name that is new makes a clock. A known one shows it, with any change that was given."""
    name, clocks = tidy(action.name, "A clock's name", NAME_LIMIT), state.visible(context)
    key = next((key for key, clock in clocks.items() if fold(clock.name) == fold(name)), None)
    if key is None and not context.is_gm and action.segments is None:
        if not clocks:
            raise Refusal("There is no clock to show yet. The GM can make one with this command.")
        key = names.find(name, list(clocks), "clock", lambda each: clocks[each].name)
    if key is None:
        context.require_gm("make a clock")
        near = slips.likely_meant(name, [clock.name for clock in clocks.values()])
        if near and not action.is_new:
            return slips.question("clock", action, near)
        return _make(context, name, action)
    before = clocks[key]
    segments = action.segments or before.segments
    after = before.but(
        segments=segments,
        filled=min(before.filled, segments),
        secret=before.secret if action.secret is None else action.secret,
    )
    if after == before:
        return views.clock_card(key, after)
    context.require_gm("change a clock")
    CLOCK.put(context, after, key)
    return views.announced(key, after, "changed")


def _make(context: Context, name: str, action: MakeOrShowClock) -> Card:
    if len(CLOCK.at_table(context)) >= MOST_CLOCKS:
        raise Refusal(f"A table can have {MOST_CLOCKS} clocks at most. Remove one on its card.")
    secret = context.secluded if action.secret is None else action.secret
    clock = Clock(name=name, segments=action.segments or USUAL_SEGMENTS, secret=secret)
    return views.announced(CLOCK.add(context, clock), clock, "made")


def _found(context: Context, key: str) -> Clock:
    if clock := state.visible(context).get(key):
        return clock
    raise Refusal("That clock is no longer at this table.")


def _for_gm(context: Context, key: str, to: str) -> Clock:
    """Return the clock. Whatever a GM does with it, they need no telling that it filled."""
    context.require_gm(f"{to} a clock")
    if FILLED.get(context, key):
        FILLED.drop(context, key)
    return _found(context, key)


@handles(ShowClock, read_only=True)
def show_clock(context: Context, action: ShowClock) -> Card:
    return views.clock_card(action.key, _found(context, action.key))


@waits.source(FILLED.kind)
def _filled(context: Context) -> Iterator[Wait]:
    for key, each in FILLED.at_table(context).items():
        clock = CLOCK.get(context, key)
        if clock and clock.is_full and clock.secret:  # the roll may have been undone
            what, answer = f"see a full clock: {clock.name}", SeeFilledClock(key=key)
            yield Wait(
                None, what, each.since, each.channel, answer, secluded=True, holds_up_play=False
            )


@handles(SeeFilledClock)
def see_filled(context: Context, action: SeeFilledClock) -> Card:
    return views.clock_card(action.key, _for_gm(context, action.key, "check"))


@handles(TickClock)
def tick(context: Context, action: TickClock) -> Card:
    before = _for_gm(context, action.key, "tick")
    if not 0 <= before.filled + action.by <= before.segments:
        raise Refusal(f"{before.name} is {'full' if before.filled else 'empty'} already.")
    after = before.but(filled=before.filled + action.by)
    CLOCK.put(context, after, action.key)
    return views.ticked(action.key, before, after)


@handles(RevealClock)
def reveal(context: Context, action: RevealClock) -> Card:
    clock = _for_gm(context, action.key, "reveal").but(secret=False)
    CLOCK.put(context, clock, action.key)
    return views.announced(action.key, clock, "revealed")


@handles(RemoveClock)
def remove(context: Context, action: RemoveClock) -> Card:
    clock = _for_gm(context, action.key, "remove")
    CLOCK.drop(context, action.key)
    return views.removed(clock)
