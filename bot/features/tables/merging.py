"""Moving what a channel had as a table of its own to the table that it is linked to."""

from typing import Any, NamedTuple

from bot.engine import characters, live_cards, seating, stage, tables
from bot.engine.character import RETIRED, Character
from bot.engine.context import Context
from bot.engine.documents import DOCUMENT_TYPES, DocumentType
from bot.engine.profile import SecretNote
from bot.features.clocks.state import CLOCK, MOST_CLOCKS
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, NOTE_LIMIT, fold
from storage import journal
from storage.documents import at_table

_ROOM_FOR_A_NUMBER = 4


class Contents(NamedTuple):
    """What a table has that a link would move, or put an end to."""

    characters: list[Character[Any]]
    clocks: int
    other_gms: list[int]
    has_other_rules: bool


def contents(context: Context, table_id: int) -> Contents:
    there, here = context.at(table_id), context.table
    rules = there.table.house_rules
    return Contents(
        characters=characters.everyone(there, Model),
        clocks=len(CLOCK.at_table(there)),
        other_gms=[gm for gm in there.table.gms if gm not in (*here.gms, context.user)],
        has_other_rules=bool(rules) and rules != here.house_rules,
    )


def logs(context: Context, table_id: int, *, as_prep: bool) -> dict[int, bool]:
    """The logs that come with a table, each with whether it is for the GM alone."""
    query = journal.history(older=False, about=False, by=False, as_gm=True)
    has_own = context.session.rows(query, table_id=table_id, most=1)
    every = context.table_at(table_id).earlier_logs | ({table_id: False} if has_own else {})
    return {each: alone or as_prep for each, alone in every.items()}


def absorb(context: Context, table_id: int, *, as_prep: bool) -> None:
    """Nothing in prep is for players, so its loot and requests stay behind."""
    there = context.at(table_id)
    _move_characters(there, context, as_prep=as_prep)
    for key, clock in CLOCK.at_table(there).items():
        CLOCK.put(context, clock.but(secret=clock.secret or as_prep), key)
    if len(CLOCK.at_table(context)) > MOST_CLOCKS:
        raise Refusal(f"A table can have {MOST_CLOCKS} clocks at most. Remove some first.")
    for kind in DOCUMENT_TYPES.values():
        if kind.per == "table" and kind.undoable:
            _take_in(kind, there, context, as_prep=as_prep)
    if not as_prep:
        _move_what_waits(there, context)
        live_cards.hand_over(context.session, table_id, to=context.table_id)
    if context.session.get(tables.key_of(table_id)):
        context.session.delete(tables.key_of(table_id))


def _take_in(kind: DocumentType[Any], there: Context, here: Context, *, as_prep: bool) -> None:
    """A document of which a table has one, such as its loot, stunt book or time."""
    theirs = kind.get(there)
    if theirs is None or (kind.pooled and as_prep):
        return
    ours = kind.get(here)
    if kind.pooled:
        kind.put(here, kind.pooled(ours, theirs))
        kind.drop(there)
    elif ours is None:
        kind.put(here, theirs)
        if kind.restored:
            kind.restored(here)
    elif kind.merged:
        kind.put(here, kind.merged(ours, theirs))


def _move_characters(there: Context, here: Context, *, as_prep: bool) -> None:
    everyone = characters.everyone(there, Model)
    known = [] if as_prep else [each for each in stage.known(there, everyone) if each.is_npc]
    taken = {fold(each.plain_name) for each in characters.everyone(here, Model) if each.is_npc}
    for each in everyone:
        if each.is_npc:
            if fold(each.plain_name) in taken:
                each.profile = each.profile.but(name=unused_name(here, each.plain_name))
            taken.add(fold(each.plain_name))
        _move(each, here.table_id, as_prep=as_prep)
    for last_of_its_kind in {each.is_npc: each for each in everyone}.values():
        seating.check(here, last_of_its_kind)
    stage.bring_on(here, known)
    for stored in here.session.find(at_table(there.table_id, RETIRED)):
        if retired := Character.read(here.session, stored):
            _move(retired, here.table_id, as_prep=as_prep)


def _move(character: Character[Any], table_id: int, *, as_prep: bool) -> None:
    if character.is_npc:
        character.profile = character.profile.but(offstage=character.offstage or as_prep)
    else:
        character.profile = character.profile.but(secret_notes=_secret_notes(character, table_id))
    character.table_id = table_id
    character.store()


def _secret_notes(hero: Character[Any], table_id: int) -> list[SecretNote]:
    """A player's character has one for each table, and two tables are becoming one."""
    notes, both = hero.profile.secret_notes, (table_id, hero.table_id)
    text = "\n".join(note.text for note in notes if note.table_id in both)
    if len(text) > NOTE_LIMIT:
        raise Refusal(
            f"{hero.name} has a secret note at each table, and together they pass {NOTE_LIMIT:,}"
            " characters. Shorten one first."
        )
    others = [note for note in notes if note.table_id not in both]
    return [*others, SecretNote(table_id=table_id, text=text)] if text else others


def _move_what_waits(there: Context, here: Context) -> None:
    """Requests, challenges and attacks: the documents of which a table has any number."""
    session = here.session
    kinds = [kind for kind in DOCUMENT_TYPES.values() if kind.per != "member"]
    session.load(at_table(there.table_id, kind.kind) for kind in kinds)
    for kind in kinds:
        for stored in session.find(at_table(there.table_id, kind.kind)):
            if stored.key == f"{kind.kind}:{there.table_id}":
                continue
            value = kind.shape.read(stored)
            if hasattr(value, "table_id"):
                value = value.but(table_id=here.table_id)
            moved = stored._replace(body=kind.shape.write(value), table_id=here.table_id)
            session.put(moved, undoable=kind.undoable)


def unused_name(context: Context, name: str) -> str:
    """An NPC's name, with a number if this table has it already."""
    if not seating.is_taken(context, name, npc=True):
        return name
    return seating.free_name(context, [name[: NAME_LIMIT - _ROOM_FOR_A_NUMBER]])
