"""Loot: the GM puts it on the table, and whoever taps first has it."""

from typing import Any

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import belongings
from bot.engine.play.games import Game, games, games_of
from bot.features.items import state, typed
from bot.features.items.actions import AddItem, ClaimLoot, ClearLoot
from bot.features.items.handlers.looking import require_standing
from bot.features.items.state import MOST_LOOT
from bot.features.items.views import loot as views
from rules.belongings import Item, gain, lose
from rules.model import Model
from rules.refusal import Refusal


def games_in_play(context: Context) -> list[Game[Any]]:
    return games_of(characters.party(context, Model)) or list(games().values())


def put_out(context: Context, action: AddItem) -> Card:
    context.require_gm("put loot on the table")
    if context.secluded:
        raise Refusal("Loot is for the whole table. Put it out where all the players can see it.")
    if action.character:
        raise Refusal("Loot is for anyone to claim. Leave out either loot or the character.")
    lying = state.on_table(context)
    items, _held = gain(lying, _for_some_game(context, action))
    if len(items) > MOST_LOOT:
        raise Refusal(
            f"A table can hold {MOST_LOOT} kinds of loot. Let some be claimed, or tap Clear."
        )
    state.put_on_table(context, items)
    return views.loot_card(context)


def _for_some_game(context: Context, action: AddItem) -> Item:
    played, refusals = games_in_play(context), []
    ordinary = [item for game in played for item in game.equipment.ordinary]
    item = typed.added(action, [*state.on_table(context), *ordinary])
    for game in played:
        try:
            return belongings.fitted(game, item)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


@handles(ClaimLoot)
def claim(context: Context, action: ClaimLoot) -> Card:
    context.settle_at(context.table_id)
    if not (action.character or characters.has_seat(context, Model)):
        raise Refusal(
            f"You have no character at this table. {command('character use')} seats one, and"
            f" {command('help')} makes one."
        )
    hero, lying = characters.acting(context, Model, action.character), state.on_table(context)
    require_standing(context, hero)
    item = next((each for each in lying if each.ref == action.item), None)
    if item is None:
        raise Refusal("Too late: that is no longer on the table.")
    share = item if action.all_of_it else item.but(count=1)
    state.put_on_table(context, lose(lying, item, share.count))
    return views.claimed(hero, share, held=belongings.receive(hero, share))


@handles(ClearLoot)
def clear(context: Context, _action: ClearLoot) -> Card:
    context.require_gm("clear the loot")
    lying = state.on_table(context)
    if not lying:
        raise Refusal("No loot is left.")
    state.put_on_table(context, ())
    return views.cleared(lying)
