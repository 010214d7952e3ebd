"""Which of their characters a member played last.

It is a document of the member's own, which undo never touches. It is written only when they
change from one character to another, so most members have none.
"""

from typing import Any

from pydantic import Field

from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from rules.model import Model

_MOST_KEPT = 50  # characters, and tables


class Played(Model):
    since: dict[str, int] = Field(default_factory=dict)  # by ref, the interaction that took it up
    latest: dict[int, str] = Field(default_factory=dict)  # by table, a ref


PLAYED = DocumentType("played", Played, per="member", undoable=False)


def when(character: Character[Any]) -> int:
    """Return the interaction in which its owner last made it, chose it or took it up; or 0.

    Playing a companion does not count, so it is the default only if it was chosen.
    """
    if character.profile.companion_of:
        return character.profile.chosen
    stored = character.session.get(f"{PLAYED.kind}:{character.owner}")
    since = PLAYED.shape.read(stored).since if stored else {}
    return max(character.profile.chosen, since.get(character.ref, 0))


def note(context: Context) -> None:
    """Remember the caller's own character, if this command rolled, spoke or changed its sheet."""
    hero = context.actor
    if hero is None or hero.owner != context.user or hero.table_id is None or hero.damaged:
        return
    if hero.profile.companion_of:
        return
    if not (context.rolled or context.spoken or hero.sheet is not hero.found):
        return
    # Only those that the command has loaded anyway are compared, so that this costs no query.
    others = [
        each
        for each in context.characters.values()
        if (each.owner, each.table_id) == (hero.owner, hero.table_id) and each.key != hero.key
    ]
    stored = PLAYED.get(context)
    was_given = not hero.profile.chosen  # so its owner may have several, and no document yet
    has_changed = stored.latest.get(hero.table_id) != hero.ref if stored else was_given
    if has_changed or any(when(each) >= when(hero) for each in others):
        played = stored or Played()
        since = _with(played.since, hero.ref, context.caller.interaction)
        latest = _with(played.latest, hero.table_id, hero.ref)
        PLAYED.put(context, Played(since=since, latest=latest))


def note_choice(context: Context) -> None:
    """Say that the caller has made or chosen one of several here, so that the next play counts."""
    played = PLAYED.get(context) or Played()
    PLAYED.put(context, played.but(latest=_with(played.latest, context.table_id, "")))


def _with(kept: dict[Any, Any], key: object, value: object) -> dict[Any, Any]:
    """Return the mapping with this entry last, and without its oldest if it is full."""
    others = [entry for entry in kept.items() if entry[0] != key]
    return dict([*others[1 - _MOST_KEPT :], (key, value)])
