"""Using, equipping, giving and dropping what a character has."""

from bot.cards.card import Card
from bot.engine.cast import characters, permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import belongings
from bot.features.items import typed
from bot.features.items.actions import DropItem, EquipItem, GiveItem, UseItem
from bot.features.items.handlers.looking import to_handle
from bot.features.items.views import news
from rules.belongings import changed, equip, lose, used
from rules.dice.notation import parse
from rules.dice.rolling import roll_all
from rules.model import Model
from rules.refusal import Refusal


@handles(UseItem)
def use(context: Context, action: UseItem) -> Card:
    hero, items, item = to_handle(context, action.character, action.item)
    left = used(item)
    results = roll_all(parse(item.roll), context) if item.roll else []
    if left != item:
        belongings.save(hero, changed(items, item, left))
    return news.used(hero, item, left, results)


@handles(EquipItem)
def set_equipped(context: Context, action: EquipItem) -> Card:
    hero, items, item = to_handle(context, action.character, action.item)
    if item.equipped == action.on:
        raise Refusal(f"{item.name} is {'equipped' if action.on else 'put away'} already.")
    if not action.on:
        belongings.save(hero, changed(items, item, item.but(equipped=False)))
        return news.put_away(hero, item)
    before = hero.profile.equipped
    belongings.save(hero, equip(items, item))
    return news.equipped(hero, item, [each for each in before if each not in hero.profile.equipped])


@handles(GiveItem)
def give(context: Context, action: GiveItem) -> Card:
    giver, items, item = to_handle(context, action.character, action.item)
    taker = characters.target(context, Model, action.recipient)
    if taker is giver or giver.table_id != taker.table_id:
        raise Refusal(f"{giver.name} can give it only to someone else at their table.")
    belongings.save(giver, lose(items, item, action.count))
    gift = item.but(count=action.count)
    # Or a gift would be a way to put a penalty, or a poor weapon, on someone else.
    is_welcome = not (taker.is_npc or gift.bonus < 0) or permissions.may_play(context, taker)
    held = belongings.receive(taker, gift, may_equip=is_welcome)
    return news.given(giver, taker, gift, held)


@handles(DropItem)
def drop(context: Context, action: DropItem) -> Card:
    hero, items, item = to_handle(context, action.character, action.item)
    count = typed.how_many(action.count, item)
    belongings.save(hero, lose(items, item, count))
    return news.dropped(hero, item, count)
