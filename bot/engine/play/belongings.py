"""Where a character's items are kept: what is equipped on its profile, and the rest in a pack."""

from typing import Any

from pydantic import Field

from bot.engine.cast.parts import Part
from bot.engine.core.character import Character
from bot.engine.play.games import Game, game_of
from rules.belongings import MOST_ITEMS, Item, Items, equip, gain, is_wanted_at_once
from rules.dice.notation import parse
from rules.model import Model
from rules.refusal import Refusal


class Pack(Model):
    items: Items = Field(max_length=MOST_ITEMS)


PACK = Part("pack", Pack)


def of(character: Character[Any]) -> Items:
    """All of its items, those that are equipped first."""
    pack = PACK.get(character)
    return (*character.profile.equipped, *(pack.items if pack else ()))


def save(character: Character[Any], items: Items) -> None:
    packed = tuple(item for item in items if not item.equipped)
    character.amend(equipped=[item for item in items if item.equipped])
    PACK.put(character, Pack(items=packed) if packed else None)


def receive(character: Character[Any], item: Item, *, may_equip: bool = True) -> Item:
    """Add an item to a character's belongings, and return it as it is now held."""
    before = of(character)
    items, held = gain(before, fitted(game_of(character), item))
    if may_equip and len(items) > len(before) and is_wanted_at_once(items, held):
        items, held = equip(items, held), held.but(equipped=True)
    save(character, items)
    return held


def suits(game: Game[Any], item: Item) -> bool:
    try:
        fitted(game, item)
    except Refusal:
        return False
    return True


def fitted(game: Game[Any], item: Item) -> Item:
    """Return the item with its damage in this game's form. Refuse an effect the game lacks."""
    equipment = game.equipment
    if item.roll:
        parse(item.roll)
    if item.armour > equipment.most_armour:
        if not equipment.most_armour:
            raise Refusal(f"{game.title} has no armour. Give {item.name} a bonus instead.")
        raise Refusal(f"Armour in {game.title} is {equipment.most_armour} at most.")
    if not item.damage:
        return item
    if equipment.read_damage is None:
        raise Refusal(f"{game.title} has no weapon damage. Give {item.name} a bonus instead.")
    return item.but(damage=equipment.read_damage(item.damage))
