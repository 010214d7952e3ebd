"""Who runs a table."""

from bot.cards.card import Card
from bot.cards.markup import member
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.tables import Table
from bot.features.tables.actions import AddGm, RemoveGm
from rules.model import Model
from rules.refusal import Refusal
from rules.text import listing


@handles(AddGm)
def add(context: Context, action: AddGm) -> Card:
    _require_host(context)
    lines = []
    if context.caller.parent and context.here != context.caller.channel:
        house_rules = context.table.house_rules
        context = context.at(context.caller.channel)
        context.set_table(Table(house_rules=house_rules))
        lines.append("This thread is now a table of its own.")
    if action.user in context.table.gms:
        raise Refusal(f"{member(action.user)} is already a GM here.")
    context.set_table(context.table.but(gms=(*context.table.gms, action.user)))
    return Card("A GM was added", [*lines, _who(context)])


@handles(RemoveGm)
def remove(context: Context, action: RemoveGm) -> Card:
    _require_host(context)
    if action.user not in context.table.gms:
        raise Refusal(f"{member(action.user)} is not a GM here. {_who(context)}")
    gms = tuple(gm for gm in context.table.gms if gm != action.user)
    in_thread = context.here != context.caller.places[-1]
    if in_thread and not (gms or context.table.roster or characters.present(context, Model)):
        context.session.delete(f"table:{context.here}")
        return Card("A GM was removed", ["This thread belongs to its channel's table again."])
    context.set_table(context.table.but(gms=gms))
    return Card("A GM was removed", [_who(context)])


def _require_host(context: Context) -> None:
    if not (context.caller.manages_channel or context.is_gm):
        raise Refusal("Only a GM, or someone with Manage Channels, can change who is GM.")


def _who(context: Context) -> str:
    if gms := context.table.gms:
        return f"This table is run by {listing(map(member, gms))}."
    return "This table has no GM, so anyone with Manage Channels counts as one."
