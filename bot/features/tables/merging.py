"""Moving what a channel had as a table of its own to the table that it is linked to."""

from typing import Any, NamedTuple

from bot.engine.cast import characters, stage
from bot.engine.core import tables
from bot.engine.core.character import RETIRED, Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DOCUMENT_TYPES, DocumentType
from bot.engine.live import live_cards
from bot.engine.play import seating
from bot.features.characters import secret_notes
from bot.features.clocks.state import CLOCK, MOST_CLOCKS
from bot.features.journal import pages
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold
from storage import exports, journal
from storage.documents import Document, at_table

_ROOM_FOR_A_NUMBER = 4


class Contents(NamedTuple):
    """What a table has that a link would move, or put an end to."""

    characters: list[Character[Any]]
    retired_npcs: int
    secret_notes: int
    clocks: int
    singles: list[DocumentType[Any]]  # those of which a table has one, such as its loot or time
    has_waiting: bool
    has_roster: bool
    other_gms: list[int]
    has_other_rules: bool
    pages: int


def contents(context: Context, table_id: int) -> Contents:
    there, here = context.at(table_id), context.table
    rules = there.table.house_rules
    return Contents(
        characters=characters.including_unseen(there, Model),
        retired_npcs=len(context.session.find(at_table(table_id, RETIRED))),
        secret_notes=len(_with_secret_notes(there)),
        clocks=len(CLOCK.at_table(there)),
        singles=_singles(there),
        has_waiting=bool(_waiting(there)),
        has_roster=there.table.roster is not None,
        other_gms=[gm for gm in there.table.gms if gm not in (*here.gms, context.user)],
        has_other_rules=bool(rules) and rules != here.house_rules,
        pages=pages.count_at(there),
    )


def _singles(there: Context) -> list[DocumentType[Any]]:
    kinds = [kind for kind in DOCUMENT_TYPES.values() if kind.per == "table" and kind.undoable]
    return [kind for kind in kinds if kind.get(there) is not None]


def _waiting(there: Context) -> list[Document]:
    """Requests, challenges and attacks: the documents of which a table has any number."""
    kinds = [kind.kind for kind in DOCUMENT_TYPES.values() if kind.per != "member"]
    wants = [at_table(there.table_id, kind) for kind in kinds if kind != CLOCK.kind]
    there.session.load(wants)
    found = (stored for want in wants for stored in there.session.find(want))
    return [stored for stored in found if stored.key != f"{stored.kind}:{there.table_id}"]


def _with_secret_notes(there: Context) -> list[Character[Any]]:
    """The players' characters with a note from this table, be they here, elsewhere or retired."""
    holding = (exports.holding_id(there.session, kind, there.table_id) for kind in seating.SHEETS)
    current = filter(None, (there.session.get(each.key) for found in holding for each in found))
    read = (Character.read(there.session, stored) for stored in current)
    heroes = [there.characters.get(each.key, each) for each in read if each and each.owner]
    return [hero for hero in heroes if any(secret_notes.parts(hero, there.table_id))]


def logs(context: Context, table_id: int, *, as_prep: bool) -> dict[int, bool]:
    """The logs that come with a table, each with whether it is for the GM alone."""
    query = journal.history(older=False, about=False, by=False, as_gm=True)
    has_own = context.session.rows(query, table_id=table_id, most=1)
    every = context.table_at(table_id).earlier_logs | ({table_id: False} if has_own else {})
    return {each: alone or as_prep for each, alone in every.items()}


def absorb(context: Context, table_id: int, *, as_prep: bool) -> None:
    """Move a table's things to this one.

    Nothing of a prep channel may reach players. Its NPCs, clocks and pages come as secrets, and
    whatever cannot be secret stays behind until it is unlinked.
    """
    there = context.at(table_id)
    _move_characters(there, context, as_prep=as_prep)
    for hero in _with_secret_notes(there):
        secret_notes.merge(hero, table_id, context.table_id)
    for key, clock in CLOCK.at_table(there).items():
        CLOCK.put(context, clock.but(secret=clock.secret or as_prep), key)
    if len(CLOCK.at_table(context)) > MOST_CLOCKS:
        raise Refusal(f"A table can have {MOST_CLOCKS} clocks at most. Remove some first.")
    pages.move_all(there, context, as_secrets=as_prep)
    if not as_prep:
        for kind in _singles(there):
            _take_in(kind, there, context)
        _move_what_waits(there, context)
        live_cards.hand_over(context.session, table_id, to=context.table_id)
    if context.session.get(tables.key_of(table_id)):
        context.session.delete(tables.key_of(table_id))


def _take_in(kind: DocumentType[Any], there: Context, here: Context) -> None:
    ours, theirs = kind.get(here), kind.get(there)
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
    everyone = characters.including_unseen(there, Model)
    known = [] if as_prep else [each for each in stage.known(there, everyone) if each.is_npc]
    taken = {
        fold(each.plain_name) for each in characters.including_unseen(here, Model) if each.is_npc
    }
    for each in everyone:
        if each.is_npc:
            if fold(each.plain_name) in taken:
                each.profile = each.profile.but(name=unused_name(here, each.plain_name))
            taken.add(fold(each.plain_name))
        _move(each, here, as_prep=as_prep)
    for last_of_its_kind in {each.is_npc: each for each in everyone}.values():
        seating.check(here, last_of_its_kind)
    stage.bring_on(here, known)
    for stored in here.session.find(at_table(there.table_id, RETIRED)):
        if retired := Character.read(here.session, stored):
            _move(retired, here, as_prep=as_prep)


def _move(character: Character[Any], here: Context, *, as_prep: bool) -> None:
    if as_prep and not character.is_npc:  # a seated character cannot be offstage
        seating.unseat(here, character)
        return
    if as_prep:
        character.profile = character.profile.but(offstage=True, revealed=False)
    character.table_id = here.table_id
    character.store()


def _move_what_waits(there: Context, here: Context) -> None:
    for stored in _waiting(there):
        kind = DOCUMENT_TYPES[stored.kind]
        value = kind.shape.read(stored)
        if hasattr(value, "table_id"):
            value = value.but(table_id=here.table_id)
        moved = stored._replace(body=kind.shape.write(value), table_id=here.table_id)
        here.session.put(moved, undoable=kind.undoable)


def unused_name(context: Context, name: str) -> str:
    """An NPC's name, with a number if this table has it already."""
    if not seating.is_taken(context, name, npc=True):
        return name
    return seating.free_name(context, [name[: NAME_LIMIT - _ROOM_FOR_A_NUMBER]])
