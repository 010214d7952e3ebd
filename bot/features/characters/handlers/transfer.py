"""Exporting a character to a file, and importing one as a new character."""

import orjson

from bot.cards import pages
from bot.cards.card import Card
from bot.engine.cast import characters, portraits
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import belongings, gains, seating
from bot.engine.play.games import games
from bot.features.characters import character_file, secret_notes
from bot.features.characters.actions import ExportCharacter, ImportCharacter
from bot.features.characters.character_file import Extras
from bot.features.characters.views import transfer as views
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, tidy


@handles(ExportCharacter, read_only=True)
def export(context: Context, action: ExportCharacter) -> Card:
    hero = characters.acting(context, Model, action.character)
    contents = character_file.whole(hero, with_secret_note=context.is_gm)
    return views.exported(hero, character_file.written(contents))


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
    portraits.save(hero, extras.portrait)
    secret_notes.write(hero, extras.secret_note)
    for addition in extras.secret_additions:
        secret_notes.add(hero, addition)
    if brought := gains.brought(hero):
        details = pages.first(["The file holds what a new character would not:", *brought])
        require_approval(context, f"{name} asks to join the table", details=details)
    return views.imported(context, hero)
