"""What can be done with belongings and loot. An `item` is its ref, or its name as typed."""

from typing import Literal

from bot.engine.core.actions import Acting, Aimed, action


@action("item.add")
class AddItem:
    character: Acting | None
    name: str
    count: int = 1
    description: str | None = None
    charges: int | None = None
    damage: str | None = None
    armour: int | None = None
    bonus: int | None = None
    applies_to: str | None = None
    roll: str | None = None
    loot: bool = False
    is_whole_name: bool = False  # a number in the name is no count


@action("item.list")
class ListItems:
    character: Acting | None = None
    page: int = 0


@action("item.show")
class ShowItem:
    character: Acting
    item: str = ""


@action("item.use")
class UseItem:
    character: Acting
    item: str


@action("item.equip")
class EquipItem:
    character: Acting
    item: str
    on: bool = True


@action("item.count")
class AskHowMany:
    character: Acting
    item: str
    to: Literal["give", "drop"]


@action("item.offer")
class ChooseRecipient:
    character: Acting
    item: str
    count: str = "1"


@action("item.give")
class GiveItem:
    character: Acting
    item: str
    count: int = 1
    recipient: Aimed = ""


@action("item.drop")
class DropItem:
    character: Acting
    item: str
    count: str = "1"


@action("item.form")
class OpenItemForm:
    character: Acting
    item: str


@action("item.correct")
class CorrectItem:
    character: Acting
    item: str
    name: str = ""
    amount: str = ""
    description: str = ""
    effect: str = ""


@action("loot.claim")
class ClaimLoot:
    item: str
    all_of_it: bool = False
    character: Acting | None = None


@action("loot.clear")
class ClearLoot:
    pass
