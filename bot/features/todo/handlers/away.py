"""Going away and coming back, by one's own choice, by the GM's, or by leaving the server."""

from dataclasses import replace

from bot.cards.card import Card
from bot.engine.cast import away, characters
from bot.engine.cast.away import NoteLeft
from bot.engine.core import tables, timers
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.features.requests.handlers import absence
from bot.features.todo.actions import SetAway, SetPlayerAway, ShowTodo, ShowWhoIsAway
from bot.features.todo.handlers import todo
from bot.features.todo.views import away as views
from rules.model import Model
from rules.refusal import Refusal


@handles(SetAway)
def set_own(context: Context, action: SetAway) -> Card:
    """It holds at all of the caller's tables, as their to-do list does."""
    if action.away:
        _begin_everywhere(context)
    else:
        away.end(context, context.user)
    card = views.changed(context.user, is_away=action.away)
    return replace(card, leaves_behind=todo.show(context, ShowTodo()))


@handles(NoteLeft)
def note_left(context: Context, action: NoteLeft) -> Card:
    _begin_everywhere(context.at(context.table_id, replace(context.caller, user=action.user)))
    return timers.silence()


def _begin_everywhere(context: Context) -> None:
    seats = [hero.table_id for hero in characters.mine(context, Model)]
    run = tables.run_by(context.session, context.user)
    for table_id in filter(None, dict.fromkeys([context.table_id, *seats, *run])):
        _begin(context.at(table_id), context.user)


def _begin(context: Context, user: int) -> None:
    away.begin(context, user)
    absence.excuse_the_away(context)


@handles(ShowWhoIsAway, read_only=True)
def show(context: Context, _action: ShowWhoIsAway) -> Card:
    context.require_gm("mark a player away")
    party = characters.party(context, Model, companions=True)
    return views.players(party, away.members(context.session, context.table_id))


@handles(SetPlayerAway)
def set_player(context: Context, action: SetPlayerAway) -> Card:
    context.require_gm("mark a player away")
    if action.user not in {
        hero.owner for hero in characters.party(context, Model, companions=True)
    }:
        raise Refusal("That member has no character at this table.")
    if action.away:
        _begin(context, action.user)
    else:
        away.end(context, action.user, context.table_id)
    card = views.changed(action.user, is_away=action.away)
    return replace(card, leaves_behind=show(context, ShowWhoIsAway()))
