"""Saving, listing and deleting macros."""

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.features.dice.actions import DeleteMacro, ListMacros, SaveMacro
from bot.features.dice.state import MACROS, macros_of
from bot.features.dice.views import macros as views
from rules.dice.macros import macro


@handles(SaveMacro)
def save(context: Context, action: SaveMacro) -> Card:
    new, macros = macro(action.name, action.dice), macros_of(context)
    MACROS.put(context, macros.including(new))
    return views.saved(new, replaced=macros.get(new.name))


@handles(DeleteMacro)
def delete(context: Context, action: DeleteMacro) -> Card:
    macros = macros_of(context)
    old = macros.named(action.name)
    if (left := macros.without(old)).saved:
        MACROS.put(context, left)
    else:
        MACROS.drop(context)
    return views.deleted(old)


@handles(ListMacros, read_only=True)
def show(context: Context, action: ListMacros) -> Card:
    return views.listed(macros_of(context).saved, action.page)
