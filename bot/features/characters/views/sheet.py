"""A game's sheet card in the frame that every game shares, and lists of characters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards import pages
from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.markup import RULE, bold, channel, command, small
from bot.engine.cast import characters, effects, portraits
from bot.engine.core import audiences, tables
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import belongings, counters
from bot.engine.play.games import game_of
from bot.engine.play.guides import ShowSheet
from bot.engine.play.screens import ShowSheetMenu
from bot.engine.play.sharing import share_button
from bot.features.characters import secret_notes
from bot.features.characters.actions import DeleteRetired, ListCharacters
from bot.features.conditions.actions import ShowConditions
from bot.features.items.actions import ListItems
from rules.belongings import Items
from rules.text import abridged, clip, count

_MOST_IN_FULL, _MOST_NAMED = 4, 8
_BESIDE_PORTRAIT = 3  # lines; on a phone they have half the width


def sheet_card(context: Context, hero: Character[Any], title: str = "") -> Card:
    """Return a character's sheet. A `title` makes it news, until one of its controls is used."""
    game, items, note = game_of(hero), belongings.of(hero), hero.profile.note
    card, portrait = game.sheet_card(context, hero), portraits.of(hero)
    lines, following = list(card.lines), list(card.also)
    if portrait and RULE not in lines[: _BESIDE_PORTRAIT + 1]:
        lines = [small(game.title), RULE, *lines]
    if carried := counters.sheet_lines(hero) + _conditions(hero) + _belongings(items):
        lines += [RULE, *(carried if pages.fits(lines + carried) else [_counts(hero, items)])]
    is_seen_by_others = hero.is_npc and not hero.secret
    if note and not is_seen_by_others and pages.fits([*lines, note]):
        lines += [RULE, note]
    elif note and audiences.includes(context, audiences.of_note(hero)):
        heading = f"{hero.name}'s note"
        following.append(Card(heading, [note], accent=card.accent, private=hero.is_npc))
    return replace(
        card,
        title=title or card.title,
        lines=lines,
        controls=_in_last_row(card, _buttons(hero, items)),
        portrait=portrait,
        about=hero,
        shows=ShowSheet(character=hero.ref),
        also=following,
    )


def in_private(context: Context, hero: Character[Any], card: Card) -> Card:
    """Return a sheet for the caller alone, with Share if the table here may see it."""
    can_share = hero.table_id == context.here and not hero.secret
    share = [share_button(ShowSheet(character=hero.ref))] if can_share else []
    return replace(
        card,
        controls=_in_last_row(card, share),
        private=True,
        shows=ShowSheet(character=hero.ref, private=True),
        also=[replace(each, private=True) for each in card.also],
    )


def with_secret_note(context: Context, hero: Character[Any], card: Card) -> Card:
    parts = list(filter(None, secret_notes.parts(hero))) if context.is_gm else []
    cuts = pages.split(map(pages.size, parts)) if parts else []
    title = f"{hero.name}'s secret note"
    return card.plus(also=[Card(title, parts[cut], private=True) for cut in cuts])


def _in_last_row(card: Card, buttons: list[Button]) -> list[Control | Sequence[Button]]:
    """Return a card's controls with more buttons, in its last row of buttons if it has one."""
    *above, last = card.controls or [[]]
    if isinstance(last, (Button, Select)):
        return [*above, last, *buttons]
    return [*above, [*last, *buttons]]


def _conditions(hero: Character[Any]) -> list[str]:
    conditions = hero.profile.conditions
    if len(conditions) > _MOST_IN_FULL:
        return _headed("Conditions", [", ".join(clip(each.name, 24) for each in conditions)])
    return _headed("Conditions", [effects.condition_line(each) for each in conditions])


def _belongings(items: Items) -> list[str]:
    in_full = [item for item in items if item.equipped][:_MOST_IN_FULL]
    lines = [f"{bold(effects.item_name(item))} · {effects.of_item(item)}" for item in in_full]
    if others := [effects.item_name(item) for item in items[len(in_full) :]]:
        lines.append(", ".join(abridged(others, _MOST_NAMED)))
    return _headed("Belongings", lines)


def _headed(heading: str, lines: list[str]) -> list[str]:
    return [small(bold(heading.upper())), *lines] if lines else []


def _counts(hero: Character[Any], items: Items) -> str:
    return small(
        f"{count(len(hero.profile.conditions), 'condition')} · {count(len(items), 'item')}"
    )


def _buttons(hero: Character[Any], items: Items) -> list[Button]:
    buttons = []
    if hero.profile.conditions:
        buttons.append(Button("Conditions", ShowConditions(character=hero.ref)))
    if items:
        buttons.append(Button("Items", ListItems(character=hero.ref)))
    return [*buttons, Button("More", ShowSheetMenu(character=hero.ref))]


def secret_again(npc: Character[Any]) -> Card:
    return Card(f"{npc.name}'s numbers are secret again", accent=game_of(npc).accent)


_ON_A_PAGE = 12


def listed(context: Context, everyone: Sequence[Character[Any]], number: int) -> Card:
    """One page of them. Page 0 is the first, in a message of its own."""
    if not everyone:
        hint = f"{command('help')} makes one in a few taps."
        title = "You have no characters in this server"
        return Card(title, [hint], private=True, replace=number > 0)
    page = pages.even_page(number, everyone, most=_ON_A_PAGE)
    shown, active = everyone[page.cut], _active(context, everyone)
    lines = [
        f"{bold(hero.name)} · {game_of(hero).title}\n"
        + small("Active here" if hero in active else _state(context, hero))
        for hero in shown
    ]
    in_play = [_option(hero) for hero in shown if not hero.profile.retired]
    retired = [_option(hero) for hero in shown if hero.profile.retired]
    return Card(
        "Your characters and NPCs" if any(h.is_npc for h in everyone) else "Your characters",
        lines,
        footnote=page.footnote,
        controls=[
            Select("Show a sheet", ShowSheet(private=True), "character", in_play),
            Select("Delete a retired character", DeleteRetired(), "which", retired),
            *page.buttons(lambda to: ListCharacters(page=to)),
        ],
        private=True,
        replace=number > 0,
    )


def _option(hero: Character[Any]) -> Option:
    return Option(hero.name, hero.ref, game_of(hero).title)


def _active(context: Context, everyone: Sequence[Character[Any]]) -> list[Character[Any]]:
    """The one that a command means when it names nobody, unless the caller would be asked."""
    seated = [hero for hero in everyone if hero.owner and hero.table_id == context.here]
    first = characters.likeliest(context, [hero for hero in seated if not hero.profile.retired])
    return first if len(first) == 1 else []


def _state(context: Context, hero: Character[Any]) -> str:
    if hero.profile.retired:
        return "Retired NPC" if hero.is_npc else "Retired"
    if hero.is_npc:
        numbers = "damaged" if hero.damaged else clip(game_of(hero).roster_brief(hero.sheet), 80)
        return f"{'Secret' if hero.secret else 'Revealed'} NPC · {numbers}"
    if hero.table_id is None:
        return "Not seated"
    if hero.table_id == context.here:
        return "Seated here"
    return f"Seated in {channel(tables.home_of(context.session, hero.table_id))}"
