"""The private cards from which belongings are handled: the list, one item, and their forms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Field, Form, Option, Select
from bot.cards.markup import command, italic
from bot.engine.cast import effects
from bot.engine.core.character import Character
from bot.engine.play import groups
from bot.engine.play.games import game_of
from bot.features.items import typed
from bot.features.items.actions import (
    AddItem,
    AskHowMany,
    ChooseRecipient,
    CorrectItem,
    DropItem,
    EquipItem,
    GiveItem,
    ListItems,
    OpenItemForm,
    ShowItem,
    UseItem,
)
from rules.belongings import Item, Items
from rules.text import NAME_LIMIT, PHRASE_LIMIT, clip, fold, quoted, upper_first

_MOST_RECIPIENTS = 6 * MOST_OPTIONS
_MOST_AT_HAND = 4  # items that are used with one tap


def details(item: Item) -> list[str]:
    """Its effect and its description, for a card whose title names it."""
    effect = effects.of_item(item)
    lines = [upper_first(effect)] if effect else []
    return [*lines, italic(item.description)] if item.description else lines


def listed(hero: Character[Any], items: Items, number: int, *, may_handle: bool) -> Card:
    """Page 0 is the first, in a message of its own."""
    ordered = sorted(items, key=lambda item: (not item.equipped, fold(item.name)))
    lines = [effects.item_line(item) for item in ordered]
    page = pages.page(number, map(pages.size, lines), most=MOST_OPTIONS)
    options = [Option(effects.item_name(i), i.ref, i.description or "") for i in ordered[page.cut]]
    ready = [i for i in ordered[page.cut] if i.can_be_used and (i.roll or i.charges)]
    uses = [
        Button(f"Use {clip(item.name, 24)}", UseItem(character=hero.ref, item=item.ref), "primary")
        for item in ready[:_MOST_AT_HAND]
    ]
    return Card(
        f"{hero.name}'s belongings",
        lines[page.cut] or [f"Nothing yet. {command('item add')} adds something."],
        footnote=page.footnote,
        accent=game_of(hero).accent,
        controls=[
            uses if may_handle else [],
            Select("Choose an item", ShowItem(character=hero.ref), "item", options),
            *page.buttons(lambda to: ListItems(character=hero.ref, page=to)),
        ],
        private=True,
        replace=number > 0,
        shows=ListItems(character=hero.ref, page=page.number),
    )


def one(hero: Character[Any], item: Item, *, may_handle: bool) -> Card:
    back = Button("All items", ListItems(character=hero.ref, page=1))
    return Card(
        effects.item_name(item),
        details(item),
        footnote=f"{hero.name} has it equipped" if item.equipped else f"{hero.name} has it",
        accent=game_of(hero).accent,
        controls=[*_handling(hero, item), back] if may_handle else [back],
        private=True,
        replace=True,
        shows=ShowItem(character=hero.ref, item=item.ref),
    )


def _handling(hero: Character[Any], item: Item) -> list[Button]:
    buttons = []
    if item.can_be_used:
        use = UseItem(character=hero.ref, item=item.ref)
        is_only_lost = item.count == 1 and item.charges is None and not item.has_effect
        buttons.append(Button("Use up", use) if is_only_lost else Button("Use", use, "primary"))
    if item.can_be_equipped:
        equip = EquipItem(character=hero.ref, item=item.ref, on=not item.equipped)
        buttons.append(Button("Put away" if item.equipped else "Equip", equip))
    give: Action = ChooseRecipient(character=hero.ref, item=item.ref)
    drop: Action = DropItem(character=hero.ref, item=item.ref)
    if item.count > 1:
        give = AskHowMany(character=hero.ref, item=item.ref, to="give")
        drop = AskHowMany(character=hero.ref, item=item.ref, to="drop")
    if hero.table_id:
        buttons.append(Button("Give", give))
    correct = OpenItemForm(character=hero.ref, item=item.ref)
    return [*buttons, Button("Drop", drop, "danger"), Button("Correct", correct)]


def count_or_name(action: AddItem, unclear: typed.Unclear) -> Card:
    several = replace(action, name=unclear.name, count=unclear.number, is_whole_name=True)
    controls = [
        Button(f"{clip(unclear.name, 40)} ×{unclear.number:,}", several, "primary", once="n"),
        Button(f"One {quoted(action.name)}", replace(action, is_whole_name=True), once="n"),
    ]
    return Card(
        f"Is {unclear.number} a count, or part of the name?", controls=controls, private=True
    )


def how_many(hero: Character[Any], item: Item, to: str) -> Form:
    then = ChooseRecipient if to == "give" else DropItem
    box = Field(f"How many of {item.count:,}?", "count", hint="A number, or all", limit=20)
    return Form(f"{to.capitalize()} {item.name}", then(character=hero.ref, item=item.ref), [box])


def recipients(
    hero: Character[Any], item: Item, count: int, others: Sequence[Character[Any]]
) -> Card:
    options = groups.mixed_options(others[:_MOST_RECIPIENTS])
    back = ShowItem(character=hero.ref, item=item.ref)
    give = GiveItem(character=hero.ref, item=item.ref, count=count)
    return Card(
        f"Give {effects.item_name(item.but(count=count))}",
        accent=game_of(hero).accent,
        controls=[
            Select("To whom?", give, "recipient", options, once="g"),
            Button("Back", back),
        ],
        shows=back,
        private=True,
        replace=True,
    )


def form(hero: Character[Any], item: Item) -> Form:
    effect, hint = typed.effect_to_edit(item), "damage, armour, bonus, applies to or roll: …"
    return Form(
        f"Correct {item.name}",
        CorrectItem(character=hero.ref, item=item.ref),
        [
            Field("Name", "name", item.name, limit=NAME_LIMIT),
            Field("How many", "amount", typed.amount_to_edit(item), "12, or 3 charges", limit=20),
            Field("Description", "description", item.description or "", required=False),
            Field(
                "Game effect", "effect", effect, hint, 3 * PHRASE_LIMIT, required=False, long=True
            ),
        ],
    )
