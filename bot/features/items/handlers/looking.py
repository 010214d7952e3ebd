"""Finding one's way to an item. Nothing here changes anything."""

from typing import Any

from bot.cards.card import Card, Form
from bot.engine.cast import characters, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import belongings
from bot.engine.play.games import game_of
from bot.features.items import typed
from bot.features.items.actions import (
    AskHowMany,
    ChooseRecipient,
    ListItems,
    OpenItemForm,
    ShowItem,
)
from bot.features.items.views import pack as views
from rules.belongings import Item, Items, find
from rules.model import Model
from rules.refusal import Refusal


def in_hand(context: Context, character: str, item: str) -> tuple[Character[Any], Items, Item]:
    """The acting character, all that it has, and the item that is meant."""
    hero = characters.acting(context, Model, character)
    items = belongings.of(hero)
    return hero, items, find(items, item)


def to_handle(context: Context, character: str, item: str) -> tuple[Character[Any], Items, Item]:
    """The same as `in_hand`, for something that a fallen character cannot do."""
    hero, items, found = in_hand(context, character, item)
    require_standing(context, hero)
    return hero, items, found


def require_standing(context: Context, hero: Character[Any]) -> None:
    """Refuse a character who has fallen, unless the GM is acting for them."""
    if (fallen := hero.sheet_type.unable(hero.sheet)) and not context.is_gm:
        raise Refusal(f"{hero.name} is {fallen}, so only the GM can do that for them.")


@handles(ListItems, read_only=True)
def list_items(context: Context, action: ListItems) -> Card:
    hero = characters.viewed(context, Model, action.character)
    may_handle = permissions.may_play(context, hero)
    return views.listed(hero, belongings.of(hero), action.page, may_handle=may_handle)


@handles(ShowItem, read_only=True)
def show(context: Context, action: ShowItem) -> Card:
    hero = characters.viewed(context, Model, action.character)
    items, may_handle = belongings.of(hero), permissions.may_play(context, hero)
    for item in items:
        if item.ref == action.item:
            return views.one(hero, item, may_handle=may_handle)
    return views.listed(hero, items, number=1, may_handle=may_handle)


@handles(AskHowMany, read_only=True)
def ask_how_many(context: Context, action: AskHowMany) -> Form:
    hero, _items, item = to_handle(context, action.character, action.item)
    return views.how_many(hero, item, action.to)


@handles(ChooseRecipient, read_only=True)
def choose_recipient(context: Context, action: ChooseRecipient) -> Card:
    hero, _items, item = to_handle(context, action.character, action.item)
    count = typed.how_many(action.count, item)
    others = [each for each in characters.on_stage(context, Model) if each is not hero]
    if not others:
        raise Refusal("Nobody else is at this table.")
    others = [each for each in others if belongings.suits(game_of(each), item)]
    if not others:
        raise Refusal(f"Nobody else here plays a game in which {item.name}'s effect works.")
    return views.recipients(hero, item, count, sorted(others, key=lambda each: each.is_npc))


@handles(OpenItemForm, read_only=True)
def open_form(context: Context, action: OpenItemForm) -> Form:
    hero, _items, item = in_hand(context, action.character, action.item)
    return views.form(hero, item)
