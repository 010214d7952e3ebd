"""Belongings: items, and gaining, losing, using and equipping them."""

import itertools
from collections.abc import Sequence
from typing import Annotated, Self
from zlib import crc32

from pydantic import Field, model_validator

from rules import names
from rules.model import Model, Name, Phrase
from rules.modifiers import MOST_MODIFIER
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold

MOST_ITEMS, MOST_EQUIPPED = 200, 10
MOST_COUNT, MOST_CHARGES, MOST_ARMOUR = 999_999_999, 999, 20


class Item(Model):
    name: Name
    count: int = Field(default=1, ge=1, le=MOST_COUNT)
    charges: Annotated[int, Field(ge=0, le=MOST_CHARGES)] | None = None  # uses left
    description: Phrase | None = None
    damage: Name | None = None  # it is a weapon; the words are its game's
    armour: int = Field(default=0, ge=0, le=MOST_ARMOUR)
    bonus: int = Field(default=0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)  # to rolls, while equipped
    applies_to: Phrase | None = None  # the trait or kind of roll; nothing means every roll
    roll: Name | None = None  # the dice that are rolled when it is used
    equipped: bool = False

    @model_validator(mode="after")
    def _legal(self) -> Self:
        if self.charges is not None and self.count > 1:
            raise ValueError("an item has a count or charges, but not both")
        if self.applies_to and not self.bonus:
            raise ValueError("an item needs a bonus for it to apply to something")
        if self.equipped and not self.can_be_equipped:
            raise ValueError("only a weapon, armour or an item with a bonus can be equipped")
        return self

    @property
    def ref(self) -> str:
        """A short id for buttons. It is a hash of the name, so it outlasts any reordering."""
        return f"#{crc32(fold(self.name).encode()):08x}"

    @property
    def can_be_equipped(self) -> bool:
        return bool(self.damage or self.armour or self.bonus)

    @property
    def can_be_used(self) -> bool:
        """Whether using it would do anything."""
        if self.charges is not None:
            return self.charges > 0
        return self.roll is not None or not self.can_be_equipped

    @property
    def has_effect(self) -> bool:
        return self.can_be_equipped or self.roll is not None

    @property
    def effect(self) -> tuple[object, ...]:
        return self.damage, self.armour, self.bonus, self.applies_to, self.roll

    @property
    def amount(self) -> int:
        """Its charges, or else its count."""
        return self.count if self.charges is None else self.charges

    def gains_on(self, old: "Item") -> bool:
        """Whether it has a game effect that `old` lacked, or more uses of one."""
        same_kind = self.effect == old.effect and (self.charges is None) == (old.charges is None)
        return self.has_effect and not (same_kind and self.amount <= old.amount)

    def stacks_with(self, other: "Item") -> bool:
        alike = fold(self.name) == fold(other.name) and self.effect == other.effect
        described_alike = other.description in (None, self.description)
        return alike and described_alike and self.charges is None and other.charges is None


Items = tuple[Item, ...]


def find(items: Sequence[Item], typed: str) -> Item:
    """An item by its `ref`, or by its name as someone typed it."""
    for item in items:
        if typed in (item.name, item.ref):
            return item
    if typed.startswith("#"):
        raise Refusal("That item is gone, or has been renamed.")
    return names.find(typed, items, "item", lambda item: item.name)


def named(items: Sequence[Item], name: str) -> Item | None:
    folded = fold(name)
    return next((item for item in items if fold(item.name) == folded), None)


def gain(items: Items, new: Item) -> tuple[Items, Item]:
    """The belongings with more in them, and the item as it now is.

    It joins a stack of the same thing. Something else of the same name is told apart by a number.
    """
    held = named(items, new.name)
    if held and held.stacks_with(new):
        if held.count + new.count > MOST_COUNT:
            raise Refusal(f"There can be {MOST_COUNT:,} of one item at most.")
        more = held.but(count=held.count + new.count)
        return changed(items, held, more), more
    if len(items) >= MOST_ITEMS:
        raise Refusal(f"A character can have {MOST_ITEMS} kinds of item at most. Drop one first.")
    new = new.but(name=_free_name(items, new.name) if held else new.name, equipped=False)
    return (*items, new), new


def _free_name(items: Items, name: str) -> str:
    taken = {fold(item.name) for item in items}
    numbered = (f"{name[: NAME_LIMIT - 6]} ({number})" for number in itertools.count(2))
    return next(each for each in numbered if fold(each) not in taken)


def require_enough(item: Item, count: int) -> None:
    if not 1 <= count <= item.count:
        raise Refusal(f"Give a number from 1 to {item.count:,}, which is how many there are.")


def lose(items: Items, item: Item, count: int) -> Items:
    require_enough(item, count)
    return changed(items, item, item.but(count=item.count - count) if count < item.count else None)


def used(item: Item) -> Item | None:
    """Return the item less a charge or one of its stack, or None. Plain equipment lasts."""
    if item.charges == 0:
        raise Refusal(f"{item.name} has no charges left.")
    if item.charges:
        return item.but(charges=item.charges - 1)
    if item.can_be_equipped:
        return item
    return item.but(count=item.count - 1) if item.count > 1 else None


def equip(items: Items, item: Item) -> Items:
    """Return the items with that one equipped. A weapon replaces the one in hand."""
    if not item.can_be_equipped:
        raise Refusal(f"{item.name} is not a weapon or armour, and has no bonus.")
    if item.damage:
        items = tuple(i.but(equipped=False) if i.damage and i != item else i for i in items)
    if sum(each.equipped for each in items if each != item) >= MOST_EQUIPPED:
        raise Refusal(f"A character can have {MOST_EQUIPPED} things equipped. Put one away first.")
    return changed(items, item, item.but(equipped=True))


def is_wanted_at_once(items: Items, item: Item) -> bool:
    """Whether to equip a new item at once: there is room, and no like weapon or armour is on."""
    equipped = [each for each in items if each.equipped]
    rivals = (e for e in equipped if (e.damage and item.damage) or (e.armour and item.armour))
    return item.can_be_equipped and len(equipped) < MOST_EQUIPPED and not any(rivals)


def changed(items: Items, old: Item, new: Item | None) -> Items:
    """Return the items with `old` replaced by `new`, or removed if `new` is None."""
    replaced = (new if item.name == old.name else item for item in items)
    return tuple(item for item in replaced if item)
