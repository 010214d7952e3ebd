"""Adding and correcting items. A player gains no game effect without the GM's leave."""

from typing import Any

from bot.cards.card import Card
from bot.engine.cast import characters, effects
from bot.engine.core.actions import type_of
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import belongings, several
from bot.engine.play.games import game_of, trait_of
from bot.features.items import typed
from bot.features.items.actions import AddItem, CorrectItem
from bot.features.items.handlers import loot
from bot.features.items.handlers.looking import in_hand
from bot.features.items.views import news, pack
from rules.belongings import Item, changed, equip, named
from rules.model import Model
from rules.refusal import Refusal


@handles(AddItem)
def add(context: Context, action: AddItem) -> Card:
    try:
        return loot.put_out(context, action) if action.loot else _add(context, action)
    except typed.Unclear as unclear:
        return pack.count_or_name(action, unclear)


@several.each_named()
def _add(context: Context, action: AddItem) -> Card:
    hero = characters.acting(context, Model, action.character)
    # By then the name could stand for something else, so a request holds the whole item.
    known = () if context.approved else (*belongings.of(hero), *game_of(hero).equipment.ordinary)
    item = _fitted(hero, typed.added(action, known))
    held = belongings.receive(hero, item)
    if item.has_effect:
        whole = {part: value for part, value in item if part in type_of(action).names}
        pinned = whole | {"is_whole_name": True}
        what = f"{hero.name} asks for {effects.item_name(item)}"
        require_approval(context, what, details=pack.details(item), pinned=pinned)
    return news.added(hero, item, held)


@handles(CorrectItem)
def correct(context: Context, action: CorrectItem) -> Card:
    hero, items, old = in_hand(context, action.character, action.item)
    new = typed.corrected(old, action)
    if new.effect != old.effect:
        new = _fitted(hero, new)
    if named(items, new.name) not in (None, old):
        raise Refusal(f"{hero.name} has an item called {new.name} already.")
    items = changed(items, old, new)
    if new != old:
        belongings.save(hero, equip(items, new) if new.equipped else items)
    if new.gains_on(old):
        what = f"{hero.name} asks to correct {old.name}"
        require_approval(context, what, details=news.correction(old, new))
    return news.corrected(hero, old, new)


def _fitted(hero: Character[Any], item: Item) -> Item:
    item = belongings.fitted(game_of(hero), item)
    return item.but(applies_to=trait_of(hero, item.applies_to)) if item.applies_to else item
