"""Moving what a channel had as a table of its own to the table that it is linked to."""

from typing import Any, NamedTuple

from bot.engine import characters, seating, stage, tables
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.documents import DOCUMENT_TYPES
from bot.features.clocks.state import CLOCK
from rules.model import Model
from rules.text import NAME_LIMIT, fold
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


def absorb(context: Context, table_id: int, *, as_prep: bool) -> None:
    there = context.at(table_id)
    _move_characters(there, context, as_prep=as_prep)
    for key, clock in CLOCK.at_table(there).items():
        CLOCK.put(context, clock.but(secret=clock.secret or as_prep), key)
    for kind in DOCUMENT_TYPES.values():  # such as a stunt book, or the time
        theirs = kind.get(there) if kind.per == "table" and kind.undoable else None
        if theirs is not None and kind.get(context) is None:
            kind.put(context, theirs)
    session = context.session
    for retired in session.find(at_table(table_id, seating.RETIRED)):
        session.put(retired._replace(table_id=context.table_id))
    if session.get(tables.key_of(table_id)):
        session.delete(tables.key_of(table_id))


def _move_characters(there: Context, here: Context, *, as_prep: bool) -> None:
    everyone = characters.everyone(there, Model)
    known = [] if as_prep else [each for each in stage.known(there, everyone) if each.is_npc]
    taken = {fold(each.plain_name) for each in characters.everyone(here, Model) if each.is_npc}
    for each in everyone:
        if each.is_npc:
            name = each.plain_name
            if fold(name) in taken:
                name = unused_name(here, name)
            taken.add(fold(name))
            each.profile = each.profile.but(name=name, offstage=each.offstage or as_prep)
        each.table_id = here.table_id
        each.store()
    for last_of_its_kind in {each.is_npc: each for each in everyone}.values():
        seating.check(here, last_of_its_kind)
    stage.bring_on(here, known)


def unused_name(context: Context, name: str) -> str:
    """An NPC's name, with a number if this table has it already."""
    if not seating.is_taken(context, name, npc=True):
        return name
    return seating.free_name(context, [name[: NAME_LIMIT - _ROOM_FOR_A_NUMBER]])
