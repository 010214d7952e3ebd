"""Starting a session, choosing what its end hands out, and closing it."""

import contextlib
from dataclasses import replace

from bot.cards.audience import Audience
from bot.cards.card import DELETED, Card, Form
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import counters, game_sessions
from bot.features.conditions.handlers import end_session
from bot.features.journal import pages
from bot.features.packs.current_scene import CURRENT_SCENE
from bot.features.refills.actions import RefillTicked
from bot.features.sessions import offers, views
from bot.features.sessions.actions import (
    ChooseEnding,
    CloseSession,
    OpenAmountForm,
    OpenSummaryForm,
    SetAmount,
    StartSession,
)
from bot.features.sessions.state import SESSION, GameSession
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, clip, is_blank, quoted, tidy

_LONGEST_AMOUNT = 7  # digits


@handles(StartSession)
def start(context: Context, action: StartSession) -> Card:
    context.require_gm("start a session")
    title = "" if is_blank(action.title) else tidy(action.title, "A title", NAME_LIMIT)
    last = SESSION.get(context)
    if last and not last.ended:
        if action.after != last.number:
            return views.still_on(last, title)
        _run_out(context)
    _speak_to_the_table(context)
    session = GameSession(
        number=last.number + 1 if last else 1,
        title=title,
        started=context.caller.interaction,
        previous_started=last.started if last else None,
    )
    SESSION.put(context, session)
    card = views.started(
        context, session, _summary(context, last), offers.refills_at_start(context)
    )
    return replace(card, leaves_behind=DELETED) if action.after else card


@handles(ChooseEnding, read_only=True)
def choose(context: Context, action: ChooseEnding) -> Card:
    session = _under_way(context, action)
    awards, refills = offers.awards(context), offers.refills(context)
    earned = [key for key, offer in awards.items() if offer.earned]
    amounts = {
        key: (action.amounts or {}).get(key) or offer.earned or offer.award.usual or 0
        for key, offer in awards.items()
    }
    ticked = (action.awards or ()) if action.number else earned
    chosen = ChooseEnding(
        number=session.number,
        awards=[key for key in awards if key in ticked],
        refills=[label for label in refills if label in (action.refills or ())],
        amounts=amounts,
    )
    card = views.ending(chosen, awards, refills, offers.left_out(context))
    return replace(card, replace=bool(action.number))


@handles(OpenAmountForm, read_only=True)
def amount_form(context: Context, action: OpenAmountForm) -> Form:
    _under_way(context, action.chosen)
    return views.amount_form(action.chosen, _offer(context, action.award))


@handles(SetAmount, read_only=True)
def set_amount(context: Context, action: SetAmount) -> Card:
    """An amount ticks its award, and 0 unticks it."""
    chosen, digits = action.chosen, action.each.strip().replace(",", "")
    if not digits.isdecimal() or len(digits) > _LONGEST_AMOUNT:
        raise Refusal(f"{quoted(action.each)} is not an amount. Give a whole number, such as 2.")
    amount = int(digits)
    others = [key for key in chosen.awards or () if key != action.award]
    awards = [*others, action.award] if amount else others
    amounts = {**(chosen.amounts or {}), action.award: amount}
    return choose(context, replace(chosen, awards=awards, amounts=amounts))


@handles(OpenSummaryForm, read_only=True)
def summary_form(context: Context, action: OpenSummaryForm) -> Form:
    _under_way(context, action.chosen)
    return views.summary_form(action.chosen)


@handles(CloseSession)
def close(context: Context, action: CloseSession) -> Card:
    chosen, page = action.chosen, None
    session = _under_way(context, chosen)
    _speak_to_the_table(context)
    given = [_give(context, chosen, key) for key in chosen.awards or ()]
    given += map(Card, offers.left_out(context))
    CURRENT_SCENE.drop(context)
    if chosen.refills:
        given.append(game_sessions.carry_out(context, RefillTicked(labels=chosen.refills)))
    _run_out(context)
    if not is_blank(action.summary):
        title = clip(session.heading, NAME_LIMIT)
        page = pages.make(context, title, action.summary, audience=Audience(table=True))
    SESSION.put(context, session.but(ended=True, summary=page.ref if page else ""))
    return views.closed(context, session, page, given)


def _under_way(context: Context, chosen: ChooseEnding) -> GameSession:
    """Return the session that is on. Refuse a player, and a card from any other session."""
    context.require_gm("end a session")
    session = SESSION.get(context)
    if session is None or session.ended:
        raise Refusal(f"No session is on. {command('session start')} begins one.")
    if chosen.number not in (0, session.number):
        raise Refusal(f"That card is from another session. Use {command('session end')} again.")
    return session


def _offer(context: Context, key: str) -> offers.Offer:
    if offer := offers.awards(context).get(key):
        return offer
    raise Refusal(f"Nobody can take one of those awards now. Use {command('session end')} again.")


def _give(context: Context, chosen: ChooseEnding, key: str) -> Card:
    award, heroes, _earned = _offer(context, key)
    amount = (chosen.amounts or {}).get(key, 0)
    if award.usual is not None and not amount:
        raise Refusal(f"{award.label} is ticked, but has no amount. Set one, or untick it.")
    return award.give(context, heroes, amount)


def _run_out(context: Context) -> None:
    """End the conditions, and reset the counters, that last for a session."""
    end_session(context)
    counters.reset(characters.including_unseen(context, Model), "session")


def _speak_to_the_table(context: Context) -> None:
    """From prep or a private thread, post in the table's first channel."""
    if context.secluded and context.home != context.caller.channel:
        context.reply_in(context.home)
        if cure := context.posting_obstacle(context.home):
            raise Refusal(f"The bot cannot post that for the table from here. {cure}")


def _summary(context: Context, session: GameSession | None) -> pages.Page | None:
    """Return a session's summary, unless its page has since been deleted or hidden."""
    with contextlib.suppress(Refusal):
        if session and session.summary:
            page = pages.find(context, session.summary)
            return page if page.heading.shown else None
    return None
