"""Showing the roster, pinning it, and taking a character off it."""

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import live_cards
from bot.engine.play import seating
from bot.features.roster import views
from bot.features.roster.actions import (
    PinRoster,
    RemoveFromTable,
    ShowRoster,
    ShowRosterPage,
    UnpinRoster,
)
from rules.model import Model
from rules.refusal import Refusal


@handles(ShowRoster, read_only=True)
def show(context: Context, _action: ShowRoster) -> Card:
    return views.roster(context)


@handles(ShowRosterPage, read_only=True)
def page(context: Context, action: ShowRosterPage) -> Card:
    return views.in_full(context, action.number)


@handles(PinRoster)
def pin(context: Context, _action: PinRoster) -> Card:
    context.require_gm("pin the roster")
    if cure := context.posting_obstacle():
        raise Refusal(f"The bot cannot post the roster here. {cure} Then pin it again.")
    if context.table.roster != context.caller.channel:
        context.set_table(context.table.but(roster=context.caller.channel))
    posted = live_cards.read(context.session, context.table_id)
    live_cards.write(context.session, context.table_id, posted, due=True)
    lines = ["It updates by itself."]
    if context.caller.parent and context.is_forum(context.caller.parent):
        lines.append(
            "It stays in this post, covers the whole forum, and waits while this is closed."
        )
    return Card("The roster is on", lines, live=live_cards.ROSTER)


@handles(UnpinRoster)
def unpin(context: Context, _action: UnpinRoster) -> Card:
    context.require_gm("take the roster down")
    if context.table.roster is None:
        raise Refusal(f"No roster is up. {command('roster pin')} posts one.")
    context.set_table(context.table.but(roster=None))
    return Card("The roster is off")


@handles(RemoveFromTable)
def remove(context: Context, action: RemoveFromTable) -> Card:
    context.require_gm("remove a character from the table")
    hero = characters.target(context, Model, action.target)
    take_away = seating.retire if hero.is_npc else seating.unseat
    return views.removed(context, hero, take_away(context, hero))
