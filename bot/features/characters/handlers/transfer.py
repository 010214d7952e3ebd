"""Exporting a character to a file, and importing one as a new character."""

import orjson

from bot.cards.card import Card
from bot.engine import characters, seating
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.games import games
from bot.engine.handlers import handles
from bot.engine.typed import spaced
from bot.features.characters import character_file, gains
from bot.features.characters.actions import ExportCharacter, ImportCharacter
from bot.features.characters.fields import shown
from bot.features.characters.views import transfer as views
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, tidy


@handles(ExportCharacter, read_only=True)
def export(context: Context, action: ExportCharacter) -> Card:
    hero = characters.acting(context, Model, action.character)
    return views.exported(hero, character_file.written(character_file.contents(hero)))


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
    hero.amend(note=action.note)
    brought = [
        f"{spaced(path)}: {shown(value)}"
        for path, (value, usual) in gains.granted(game, hero.sheet).items()
        if (value > usual if type(value) is type(usual) is int else value != usual)
    ]
    if brought:
        details = ["The file holds what only a GM grants:", *brought]
        require_approval(context, f"{hero.name} asks to join the table", details=details)
    return views.imported(context, hero, brought)
