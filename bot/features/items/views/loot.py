"""The loot on the table, as a live card."""

from typing import Any

from bot.cards import pages
from bot.cards.card import Accent, Button, Card
from bot.cards.markup import small
from bot.engine.cast import effects
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.live import live_cards
from bot.features.items import state
from bot.features.items.actions import ClaimLoot, ClearLoot
from bot.features.items.views import news
from rules.belongings import Item, Items
from rules.text import clip, listing

_NAME_ON_BUTTON = 30


@live_cards.draws(state.LOOT.kind)
def loot_card(context: Context, _key: str = "") -> Card:
    items = state.on_table(context)
    if not items:
        return Card("No loot is left")
    claims = [button for item in items for button in _claims(item, is_alone=len(items) == 1)]
    return Card(
        "Loot on the table",
        pages.first([*map(_described, items)]),
        accent=Accent.PARTIAL,
        controls=[*claims, Button("Clear", ClearLoot())],
        live=f"{state.LOOT.kind}:{context.table_id}",
    )


def _described(item: Item) -> str:
    line = effects.item_line(item)
    return f"{line}\n{small(item.description)}" if item.description else line


def _claims(item: Item, *, is_alone: bool) -> list[Button]:
    name = "" if is_alone else f" {clip(item.name, _NAME_ON_BUTTON)}"
    one = Button(f"Claim{name}", ClaimLoot(item=item.ref), "good")
    every = Button(f"Claim all{name}", ClaimLoot(item=item.ref, all_of_it=True))
    return [one, every] if item.count > 1 else [one]


def claimed(hero: Character[Any], item: Item, held: Item) -> Card:
    return news.gained(f"{hero.name} claims {effects.item_name(item)}", hero, item, held)


def cleared(items: Items) -> Card:
    return Card("The loot is cleared away", [listing(map(effects.item_name, items))])
