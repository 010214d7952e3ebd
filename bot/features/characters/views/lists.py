"""A member's characters, and a GM's NPCs."""

from collections.abc import Sequence
from typing import Any

from bot.cards import pages
from bot.cards.card import Card, Option, Select
from bot.cards.markup import bold, channel, command, small
from bot.engine.core import tables
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.games import game_of
from bot.features.characters.actions import DeleteRetired, ListCharacters, ShowSheet
from rules.text import clip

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
            Select("Show a sheet", ShowSheet(), "character", in_play),
            Select("Delete a retired character", DeleteRetired(), "which", retired),
            *page.buttons(lambda to: ListCharacters(page=to)),
        ],
        private=True,
        replace=number > 0,
    )


def _option(hero: Character[Any]) -> Option:
    return Option(hero.name, hero.ref, game_of(hero).title)


def _active(context: Context, everyone: Sequence[Character[Any]]) -> list[Character[Any]]:
    """For each game, the character at this table that was chosen last."""
    seated = [hero for hero in everyone if hero.owner and hero.table_id == context.here]
    seated.sort(key=lambda hero: hero.profile.chosen)
    return list({hero.profile.game: hero for hero in seated}.values())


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
