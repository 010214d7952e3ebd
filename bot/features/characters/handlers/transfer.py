"""Exporting a character to a file, and importing one as a new character."""

import re

from bot.cards.card import Action, Card, File
from bot.cards.markup import command, small
from bot.engine import characters, seating
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.games import game_of, games
from bot.engine.handlers import handles
from bot.engine.typed import spaced
from bot.features.characters import character_file
from bot.features.characters.actions import ExportCharacter, ImportCharacter
from bot.features.characters.fields import shown
from bot.features.characters.handlers import sheets
from bot.features.characters.handlers.edit import granted
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, tidy


@handles(ExportCharacter, read_only=True)
def export(context: Context, action: ExportCharacter) -> Card:
    hero = characters.acting(context, Model, action.character)
    name = "-".join(re.findall("[a-z0-9]+", fold(hero.plain_name))) or "character"
    return Card(
        hero.name,
        [f"{command('character import')} loads this file, in any server."],
        accent=game_of(hero).accent,
        files=[File(f"{name}.json", character_file.written(character_file.contents(hero)))],
        private=True,
    )


def importing(content: bytes, name: str | None, npc: bool | None) -> Action:
    """The call that imports a file. This reads it, which is slow for a large one."""
    file = character_file.read(content)
    as_npc = file.npc if npc is None else npc
    return ImportCharacter(
        game=file.game,
        name=name or file.name,
        note=file.note,
        sheet=file.sheet.model_dump_json(),
        npc=as_npc,
    )


@handles(ImportCharacter)
def bring_in(context: Context, action: ImportCharacter) -> Card:
    name = action.name
    if action.npc:
        context.require_gm("import an NPC")
    rules, name = games()[action.game], tidy(name, "A name", NAME_LIMIT)
    if seating.is_taken(context, name, npc=action.npc):
        raise Refusal(
            f"There is a character called {name} already, and an import never replaces one."
            " Give another in the name option, or retire the old one first."
        )
    hero = seating.create(
        context, name, rules.sheet.model_validate_json(action.sheet), npc=action.npc
    )
    hero.amend(note=action.note)
    brought = [
        f"{spaced(path)}: {shown(value)}"
        for path, (value, usual) in granted(rules, hero.sheet).items()
        if (value > usual if type(value) is type(usual) is int else value != usual)
    ]
    if brought:
        details = ["The file holds what only a GM grants:", *brought]
        require_approval(context, f"{name} asks to join the table", details=details)
    card = sheets.sheet_card(context, hero)
    card.title = f"{name} is imported"
    card.lines = [*card.lines, *map(small, brought)]
    return card
