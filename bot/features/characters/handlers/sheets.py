"""Showing sheets and lists, revealing an NPC's numbers, and sheets to and from files."""

from typing import Any

import orjson

from bot.cards import pages
from bot.cards.card import Button, Card
from bot.engine.cast import characters, portraits
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import belongings, counters, gains, seating, several
from bot.engine.play.games import games
from bot.engine.play.guides import ShowSheet
from bot.features.characters import character_file, secret_notes
from bot.features.characters.actions import (
    ExportCharacter,
    ImportCharacter,
    ListCharacters,
    PrintSheet,
    RevealNpc,
    ShowCompanions,
)
from bot.features.characters.character_file import Extras
from bot.features.characters.handlers import companions
from bot.features.characters.views import sheet
from bot.features.characters.views import transfer as transfer_views
from bot.features.characters.views.sheet import secret_again, sheet_card, with_secret_note
from bot.features.characters.views.transfer import printable
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, tidy


@handles(ShowSheet, read_only=True)
def show(context: Context, action: ShowSheet) -> Card:
    hero = characters.viewed(context, Model, action.character)
    card = with_secret_note(context, hero, sheet_card(context, hero))
    return sheet.in_private(context, hero, card) if action.private else card


@handles(PrintSheet, read_only=True)
def print_sheet(context: Context, action: PrintSheet) -> Card:
    return printable(context, characters.viewed(context, Model, action.character))


@handles(ListCharacters, read_only=True)
def list_all(context: Context, action: ListCharacters) -> Card:
    npcs = _npcs(context) if context.is_gm else []
    everyone = [*characters.mine(context, Model), *npcs, *seating.retired(context)]
    card, own = sheet.listed(context, everyone, action.page), companions.own_here(context)
    if len(own) > 1 or any(hero.profile.companion_of for hero in own):
        return card.plus(controls=[Button("Companions", ShowCompanions())])
    return card


@handles(RevealNpc)
@several.each_named(fits=lambda each, action: each.is_npc and each.secret != action.secret)
def reveal(context: Context, action: RevealNpc) -> Card:
    context.require_gm("reveal an NPC")
    if action.target:
        npc = characters.target(context, Model, action.target)
    else:
        npc = _only_npc(context, secret=not action.secret)
    if not npc.is_npc:
        raise Refusal(f"{npc.name} is a player's character, so has no secret numbers.")
    if npc.secret == action.secret:
        raise Refusal(f"{npc.name}'s numbers are {'secret' if npc.secret else 'public'} already.")
    npc.amend(revealed=not action.secret, offstage=False)
    if action.secret:
        return secret_again(npc)
    return sheet_card(context, npc, title=f"{npc.name} is revealed")


def _npcs(context: Context) -> list[Character[Any]]:
    return [each for each in characters.known_to_caller(context, Model) if each.is_npc]


def _only_npc(context: Context, *, secret: bool) -> Character[Any]:
    npcs = [npc for npc in _npcs(context) if npc.secret == secret]
    if not npcs:
        raise Refusal(f"This table has no {'secret' if secret else 'revealed'} NPC.")
    if len(npcs) > 1:
        raise Refusal("Name the NPC in the character option.")
    return npcs[0]


@handles(ExportCharacter, read_only=True)
def export(context: Context, action: ExportCharacter) -> Card:
    hero = characters.acting(context, Model, action.character)
    contents = character_file.whole(hero, with_secret_note=context.is_gm)
    return transfer_views.exported(hero, character_file.written(contents))


def importing(content: bytes, name: str | None, npc: bool | None) -> ImportCharacter:
    """The action that imports a file. This reads it, which is slow for a large one."""
    file = character_file.read(content)
    return ImportCharacter(
        game=file.game,
        name=name or file.name,
        note=file.note,
        sheet=file.sheet.model_dump_json(),
        npc=file.npc if npc is None else npc,
        sheet_version=file.sheet_version,
        extras=file.model_dump_json(include=set(Extras.model_fields), exclude_defaults=True),
    )


@handles(ImportCharacter)
def bring_in(context: Context, action: ImportCharacter) -> Card:
    if action.npc:
        context.require_gm("import an NPC")
    game, name = games()[action.game], tidy(action.name, "A name", NAME_LIMIT)
    if seating.is_taken(context, name, npc=action.npc):
        raise Refusal(
            f"There is a character called {name} already, and an import never replaces one."
            " Give another in the name option, or retire the old one first."
        )
    # A request may have waited since before an upgrade.
    sheet = character_file.read_sheet(game, orjson.loads(action.sheet), action.sheet_version)
    hero = seating.create(context, name, sheet, npc=action.npc)
    gains.require_playable(hero)
    extras = Extras.model_validate_json(action.extras)
    hero.amend(note=action.note, conditions=extras.conditions)
    belongings.save(hero, extras.items)
    counters.save(hero, extras.counters)
    portraits.save(hero, extras.portrait)
    secret_notes.write(hero, extras.secret_note)
    for addition in extras.secret_additions:
        secret_notes.add(hero, addition)
    if brought := gains.brought(hero):
        details = pages.first(["The file holds what a new character would not:", *brought])
        require_approval(context, f"{name} asks to join the table", details=details)
    return transfer_views.imported(context, hero)
