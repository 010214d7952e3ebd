"""Finding the changes that could be undone."""

from typing import Any

from bot.engine.core.character import CHARACTER, Character, part_key
from bot.engine.core.context import Context
from bot.engine.play.belongings import PACK
from bot.engine.play.games import game_of
from bot.features.history import reading
from bot.features.history.views.entries import stands
from rules.refusal import Refusal
from storage import changes, rebasing, undo
from storage.changes import Change
from storage.journal import Entry
from storage.rebasing import Rebased

OFFERED = 5  # changes to choose from

_LOOKED_THROUGH = 50  # of the caller's entries, for a speech


def latest(context: Context) -> list[Change]:
    """The caller's own changes that were made here; for a GM, anyone's at this table too."""
    session, place = context.session, {"table_id": context.here, "channel": context.caller.channel}
    found = session.changes(changes.LATEST_BY_ACTOR, actor=context.user, most=OFFERED, **place)
    if context.is_gm_of(context.here):
        found += session.changes(changes.LATEST_AT_TABLE, table_id=context.here, most=OFFERED)
    by_number = {change.number: change for change in found}
    return [by_number[number] for number in sorted(by_number, reverse=True)[:OFFERED]]


def said_since(context: Context, change: Change | None) -> list[Entry]:
    """The caller's speeches and whispers that are later than a change, newest first."""
    if context.shut_out:
        return []
    own = reading.search(context, _LOOKED_THROUGH, actor=context.user).entries
    start = change.entry.interaction if change else 0
    return [entry for entry in own if entry.spoken and entry.interaction > start]


def passed_over(context: Context, change: Change) -> Entry | None:
    """The caller's own last entry, if it is later than a change and is itself none."""
    own = [] if context.shut_out else reading.search(context, 1, actor=context.user).entries
    return next((e for e in own if e.interaction > change.entry.interaction and stands(e)), None)


def picked(context: Context, interaction: int) -> Change:
    for change in context.session.changes(changes.BY_INTERACTION, interaction=interaction):
        return change
    raise Refusal("That change has been undone already, or is too far back.")


def latest_of(context: Context, hero: Character[Any]) -> list[Change]:
    """A character's last changes at this table."""
    session, found = context.session, list[Change]()
    stamp = session.before(hero.key).stamp
    while stamp and len(found) < OFFERED:
        made = session.changes(changes.BY_INTERACTION, interaction=stamp)
        here = [change for change in made if change.table_id == context.table_id]
        found += here
        stamp = next((c.stamp for change in here for c in change.copies if c.key == hero.key), 0)
    return found


def made_for_others(context: Context, change: Change) -> list[Character[Any]]:
    """Other members' characters that a change made, and that undoing it would delete."""
    session = context.session
    stored = [(copy, session.before(copy.key)) for copy in change.copies]
    made = [
        Character.read(session, now)
        for copy, now in stored
        if now.kind == CHARACTER
        and now.stamp == change.entry.interaction
        and now.owner not in (None, context.user)
        and copy.document(now).body is None
    ]
    return [hero for hero in made if hero]


def is_an_exchange(change: Change, was: Character[Any] | None, hero: Character[Any]) -> bool:
    """Return whether a change altered what a character holds, so that another may have got it."""
    holdings = game_of(hero).holdings
    return (
        was is None
        or any(copy.key == part_key(PACK.kind, hero.key) for copy in change.copies)
        or was.profile.equipped != hero.profile.equipped
        or holdings(was.sheet) != holdings(hero.sheet)
    )


def beneath(context: Context, change: Change) -> Rebased | None:
    """How to undo a change that later ones follow, if they only touched other parts of sheets."""
    session = context.session
    moved_on = undo.changed_since(session, change)
    if any(document.kind != CHARACTER for document in moved_on):
        return None
    try:
        rebased = rebasing.without(session, change, moved_on)
    except rebasing.Overlap:
        return None
    heroes = [Character.read(session, document) for document in rebased.documents]
    return rebased if all(hero and not hero.damaged for hero in heroes) else None
