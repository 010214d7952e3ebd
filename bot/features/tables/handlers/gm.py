"""Who runs a table."""

from bot.cards.card import Card
from bot.cards.markup import channel, member
from bot.engine.cast import characters
from bot.engine.core import tables
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.core.tables import Table
from bot.engine.play import scenes
from bot.features.tables.actions import AddGm, RemoveGm
from bot.features.tables.views import gm as views
from rules.model import Model
from rules.refusal import Refusal

MOST_GMS = 20


@handles(AddGm)
def add(context: Context, action: AddGm) -> Card:
    _require_host(context)
    thread = context.caller.channel
    # A thread of a table with several channels is a part of it, as those channels are.
    founds_table = bool(context.caller.parent) and context.here != thread
    founds_table = founds_table and len(context.table.channels) < 2
    if founds_table:
        scenes.require_none_on(context, [thread])
        house_rules = context.table.house_rules
        context = context.at(thread)
        context.set_table(Table(house_rules=house_rules))
    elif context.secluded and context.here != thread and not context.is_gm:
        raise Refusal(f"A table is taken in public. Do that in {channel(context.home)}.")
    if action.user in context.table.gms:
        raise Refusal(f"{member(action.user)} is already a GM here.")
    if len(context.table.gms) >= MOST_GMS:
        raise Refusal(f"A table can have {MOST_GMS} GMs at most. Remove one first.")
    context.set_table(context.table.but(gms=(*context.table.gms, action.user)))
    return views.added(context.table, is_new_thread_table=founds_table)


@handles(RemoveGm)
def remove(context: Context, action: RemoveGm) -> Card:
    _require_host(context)
    table = context.table
    if action.user not in table.gms:
        raise Refusal(f"{member(action.user)} is not a GM here. {views.who_runs(table)}")
    gms = tuple(gm for gm in table.gms if gm != action.user)
    is_thread_table = context.caller.parent and context.here == context.caller.channel
    if is_thread_table and not (
        gms or table.roster or table.channels or characters.including_unseen(context, Model)
    ):
        context.session.delete(tables.key_of(context.here))
        return views.removed(None)
    context.set_table(table.but(gms=gms))
    return views.removed(context.table)


def _require_host(context: Context) -> None:
    if not (context.caller.manages_channel or context.is_gm):
        raise Refusal("Only a GM, or someone with Manage Channels, can change who is GM.")
