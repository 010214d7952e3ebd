"""What the table is told when belongings change."""

from collections.abc import Sequence
from typing import Any

from bot.cards import pages
from bot.cards.card import Button, Card
from bot.cards.markup import italic, plain, small
from bot.cards.words import dotted
from bot.engine.cast import effects
from bot.engine.core.character import Character
from bot.engine.play.games import game_of
from bot.features.dice.views.reading import outcome
from bot.features.dice.views.working import heading, roll_lines, working
from bot.features.items.actions import ShowItem
from bot.features.items.views.pack import details
from rules.belongings import Item
from rules.dice.rolling import Result
from rules.text import clip

_MOST_FACES = 30  # for each pool


def gained(title: str, hero: Character[Any], item: Item, held: Item) -> Card:
    """`item` is what came, and `held` what the character has of it now."""
    lines = details(item)
    if held.count != item.count:
        lines.append(f"{held.name} {held.count - item.count:,} → {held.count:,}")
    elif held.name != item.name:
        lines.append(small(f"It is kept as {held.name}, apart from the other one"))
    look = ShowItem(character=hero.ref, item=held.ref)
    return Card(
        title,
        lines,
        footnote=_whether_equipped(held),
        accent=game_of(hero).accent,
        controls=[Button("Open", look)],
        about=hero,
    )


def _whether_equipped(item: Item) -> str:
    if not item.can_be_equipped:
        return ""
    return "Equipped" if item.equipped else "Not equipped yet"


def added(hero: Character[Any], item: Item, held: Item) -> Card:
    return gained(f"{hero.name} gains {effects.item_name(item)}", hero, item, held)


def given(giver: Character[Any], taker: Character[Any], item: Item, held: Item) -> Card:
    title = f"{giver.name} gives {effects.item_name(item)} to {taker.name}"
    if not taker.secret:
        return gained(title, taker, item, held)
    return Card(title, accent=game_of(giver).accent, about=giver)


def used(hero: Character[Any], item: Item, left: Item | None, results: Sequence[Result]) -> Card:
    title = f"{hero.name} uses {item.name}"
    if len(results) == 1:
        title += f": {outcome(results[0])}"
    lines = [italic(item.description)] if item.description else []
    if len(results) == 1:
        lines += [working(results[0], _MOST_FACES), small(heading(results[0].roll))]
    elif results:
        lines += pages.first(roll_lines(results, _MOST_FACES), pages.ROOM // 2)
    if left != item:
        lines.append(_amounts(item, left.amount if left else 0))
    return _card(hero, title, *lines)


def equipped(hero: Character[Any], item: Item, put_away: Sequence[Item]) -> Card:
    lines = [f"{each.name} is put away" for each in put_away]
    return _card(hero, f"{hero.name} equips {item.name}", *details(item), *lines)


def put_away(hero: Character[Any], item: Item) -> Card:
    return _card(hero, f"{hero.name} puts {item.name} away")


def dropped(hero: Character[Any], item: Item, count: int) -> Card:
    title = f"{hero.name} drops {effects.item_name(item.but(count=count))}"
    if count == item.count:
        return _card(hero, title)
    return _card(hero, title, _amounts(item, item.count - count))


def corrected(hero: Character[Any], old: Item, new: Item) -> Card:
    if new == old:
        return Card(f"{old.name} is unchanged", private=True)
    return _card(hero, f"{hero.name}'s {old.name} is corrected", *correction(old, new))


def correction(old: Item, new: Item) -> list[str]:
    was = dotted([plain(effects.item_line(old)), clip(old.description or "", 80)])
    described = [italic(new.description)] if new.description else []
    return [effects.item_line(new), *described, small(f"It was: {was}")]


def _amounts(item: Item, now: int) -> str:
    return f"{item.name if item.charges is None else 'Charges'} {item.amount:,} → {now:,}"


def _card(hero: Character[Any], title: str, *lines: str) -> Card:
    return Card(title, lines, accent=game_of(hero).accent, about=hero)
