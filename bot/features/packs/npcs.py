"""A pack's NPCs. Each game's own action makes them, and is named by its id."""

from collections.abc import Sequence
from typing import Any

from bot.engine.cast import characters
from bot.engine.core.actions import ACTIONS
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import run
from bot.engine.play import belongings, groups, seating
from bot.engine.play.games import game_of, games
from bot.features.characters import character_file, secret_notes
from bot.features.journal import pages
from bot.features.journal.state import Contents, Heading
from bot.features.packs.entries import Npc, WholeNpc
from bot.features.packs.faults import blaming
from rules import names
from rules.belongings import Item
from rules.model import Model
from rules.text import fold


def at_table(context: Context) -> list[Character[Any]]:
    return [each for each in characters.including_unseen(context, Model) if each.is_npc]


def held(context: Context) -> dict[str, str]:
    return {npc.ref: npc.plain_name for npc in at_table(context)}


def taken(context: Context) -> list[str]:
    """Return the NPCs' names, and those of their groups: with a Goon 2, Goon is taken."""
    own = list(held(context).values())
    return [*own, *map(groups.group_name, own)]


def add(context: Context, entries: Sequence[Npc]) -> None:
    for entry in entries:
        with blaming("npc", entry):
            for name in entry.names:
                _furnish(context, _make(context, entry, name), entry)


def page_of(npc: Character[Any]) -> pages.Page:
    """Return the page that the NPC has, or will have once it has been met."""
    return pages.Page(npc.key, Heading(title=npc.plain_name, kind="person", shown=True), None, npc)


def written(context: Context, refs: Sequence[str]) -> list[WholeNpc]:
    found = characters.readable(characters.by_refs(context, Model, refs))
    return [_written(context, npc) for npc in found if npc.is_npc]


def _written(context: Context, npc: Character[Any]) -> WholeNpc:
    page = pages.contents_of(context, page_of(npc))
    return WholeNpc(
        name=npc.plain_name,
        note=npc.profile.note,
        secret_note=secret_notes.parts(npc)[0],
        text=page.text,
        gm_text=page.gm_text,
        items=belongings.of(npc),
        game=npc.profile.game,
        sheet_version=npc.sheet_type.shape.version,
        sheet=game_of(npc).portable(npc.sheet).model_dump(mode="json", exclude_defaults=True),
    )


def _make(context: Context, entry: Npc, name: str) -> Character[Any]:
    if isinstance(entry, WholeNpc):
        game = games()[names.find(entry.game, list(games()), "game")]
        sheet = character_file.read_sheet(game, entry.sheet, entry.sheet_version)
        return seating.create(context, name, sheet, npc=True)
    making, earlier = ACTIONS[entry.made_by], set(context.characters)
    arguments = entry.model_dump(exclude=set(Npc.model_fields), exclude_none=True) | {"name": name}
    run(context, making.build(arguments | ({"npc": True} if "npc" in making.names else {})))
    return next(c for c in context.characters.values() if c.key not in earlier and c.is_npc)


def _furnish(context: Context, npc: Character[Any], entry: Npc) -> None:
    npc.amend(offstage=True, note=entry.note or npc.profile.note)
    secret_notes.write(npc, entry.secret_note)
    ordinary = {fold(item.name): item for item in game_of(npc).equipment.ordinary}
    whole = [belongings.fitted(game_of(npc), i) for i in entry.items if isinstance(i, Item)]
    if whole:
        belongings.save(npc, tuple(whole))
    for name in (each for each in entry.items if isinstance(each, str)):
        belongings.receive(npc, ordinary.get(fold(name)) or Item(name=name))
    if entry.text or entry.gm_text:
        pages.save(context, page_of(npc), Contents(text=entry.text, gm_text=entry.gm_text))
