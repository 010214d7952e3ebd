"""Taking back a change, by restoring what was kept of it. No rule needs code for it."""

from typing import Any

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters, permissions
from bot.engine.core import tables
from bot.engine.core.character import CHARACTER, Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DOCUMENT_TYPES
from bot.engine.core.handlers import handles
from bot.engine.live import repeats
from bot.engine.live.repeats import USED
from bot.engine.pipeline import history, pressed_card
from bot.engine.play import roll_requests, scenes, seating
from bot.engine.play.games import game_of
from bot.features.history import finding, reading, resuming, stranding
from bot.features.history.actions import Undo
from bot.features.history.views import undo as views
from bot.features.speech import handlers as speech
from rules.model import Model
from rules.refusal import Refusal
from storage import changes, undo
from storage.changes import REACH, Change
from storage.documents import Document

_MARKS = (USED.kind, pressed_card.SHOWN.kind)  # of what a press did to its own card


@handles(Undo)
def take_back(context: Context, action: Undo) -> Card:
    if action.character:
        hero = characters.chosen(context, Model, action.character)  # the card may be about others
        permissions.require_may_play(context, hero)
        context.settle_at(hero.table_id)
        return _undo_for(context, hero)
    if action.interaction:
        return _undo(context, finding.picked(context, action.interaction), picked=True)
    latest = finding.latest(context)
    for entry in finding.said_since(context, latest[0] if latest else None):
        if unsaid := speech.take_back(context, entry):
            return unsaid
    if not latest:
        raise Refusal("There is nothing here for you to undo.")
    if _is_anothers_roll(context, latest[0]):
        return _choices(context, latest)
    if made := finding.made_for_others(context, latest[0]):
        return views.would_delete(made[0], latest[0].entry)
    passed_over = finding.passed_over(context, latest[0])
    card = _undo(context, latest[0])
    return card.plus(also=[views.passed_over(passed_over)]) if passed_over else card


def _is_anothers_roll(context: Context, change: Change) -> bool:
    return change.entry.rolled and change.entry.actor != context.user


def _choices(context: Context, latest: list[Change]) -> Card:
    blocked = {
        change.number
        for change in latest
        if undo.changed_since(context.session, change) and not finding.beneath(context, change)
    }
    return views.choices(latest, blocked)


def _undo(context: Context, change: Change, *, picked: bool = False) -> Card:
    context.settle_at(change.table_id)
    _require_right(context, change)
    later = undo.changed_since(context.session, change)
    rebased = finding.beneath(context, change) if later and picked and context.is_gm else None
    if later and not rebased:
        raise _blocked(context, change, later)
    awaited = resuming.awaited(context, change)
    _tell_where_it_was_made(context, change)
    if rebased:
        restored = undo.undo_beneath(context.session, change, rebased)
    else:
        restored = undo.undo(context.session, change)
    restored = stranding.without_broken_scenes(context, restored)
    _check_restored(context, change, restored)
    repeats.note_undone(context, change.entry.interaction)
    pressed_card.redraw_restored(context, restored)
    resuming.end_cards_of_unmade_scenes(context, restored)
    following = resuming.cards(context, change, restored, awaited)
    return views.undone(context, change.entry, restored, following)


def _undo_for(context: Context, hero: Character[Any]) -> Card:
    """Its last change: all of it if nothing depends on it, or else this character's part."""
    session = context.session
    found = session.changes(changes.BY_INTERACTION, interaction=session.before(hero.key).stamp)
    copy = next((c for change in found for c in change.copies if c.key == hero.key), None)
    if copy is None:
        raise Refusal(
            f"{hero.name} has no change to undo. Undo reaches a table's last {REACH} changes."
        )
    change = found[0]
    if context.is_gm and (made := finding.made_for_others(context, change)):
        return views.would_delete(made[0], change.entry)
    was = Character.read(session, copy.document(session.before(hero.key)))
    if context.is_gm and _is_anothers_roll(context, change) and _looks_the_same(was, hero):
        return _choices(context, finding.latest_of(context, hero))  # they cannot mean the roll
    later = undo.changed_since(session, change)
    if not later or not context.is_gm:  # half of a gift or a payment would be something for nothing
        return _undo(context, change)
    if finding.is_an_exchange(change, was, hero):  # it goes back whole, or not at all
        return _undo(context, change, picked=True)
    _require_right(context, change)
    if hero.profile.scene and (was is None or was.profile.scene != hero.profile.scene):
        raise Refusal(
            f"{hero.name}'s last change was joining {scenes.whereabouts(hero)}, which has moved on"
            " since. Remove them from it instead."
        )
    _tell_where_it_was_made(context, change)
    with_parts = [copy.key for copy in change.copies if copy.key.endswith(hero.key)]
    restored = undo.undo(session, change, with_parts)
    _check_restored(context, change, restored)
    following: list[Card] = []
    if now := characters.by_ref(context, Model, hero.ref):
        now.amend(scene=hero.profile.scene)  # the scene stays, and takes this as an edit
        following += game_of(now).edited(context, now, hero.sheet)
        reopened = roll_requests.withdraw(context, now, roll=change.entry.interaction)
        following += resuming.cards(context, change._replace(copies=[]), reopened, {})
        session.make_lasting()
    return views.undone(context, change.entry, restored, following, only=hero)


def _tell_where_it_was_made(context: Context, change: Change) -> None:
    """Those who can view one of a table's channels may not be those who can view another."""
    entry, table = change.entry, context.table
    place = (entry.channel or 0) if context.is_forum(entry.place) else entry.place
    is_elsewhere = entry.place in table.channels and place not in context.caller.places
    if entry.public and is_elsewhere and context.caller.can_view(entry.place):
        context.reply_in(place, secluded=entry.place in table.prep)


def _looks_the_same(was: Character[Any] | None, now: Character[Any]) -> bool:
    stats = game_of(now).tracked_stats
    return was is not None and stats(was.sheet) == stats(now.sheet)


def _require_right(context: Context, change: Change) -> None:
    if context.is_gm_of(change.table_id):
        return
    entry, before = change.entry, context.session.before
    if entry.actor != context.user:
        raise Refusal("Someone else made that change, so only the GM can undo it.")
    if entry.rolled:
        raise Refusal("Your last change rolled dice, so only the GM can undo it.")
    # A change to what is not theirs could have used rights that they have lost since.
    touched = (before(copy.key) for copy in change.copies)
    if before(tables.key_of(change.table_id)).stamp >= entry.interaction and any(
        document.owner != context.user and document.kind not in _MARKS for document in touched
    ):
        raise Refusal("This table's GM or rules have changed since, so only the GM can undo that.")


def _blocked(context: Context, change: Change, later: list[Document]) -> Refusal:
    newest = max(document.stamp for document in later)
    found = context.session.changes(changes.BY_INTERACTION, interaction=newest)
    here = [each for each in found if each.table_id == change.table_id and each.entry.public]
    here = [each for each in here if reading.readable(context, each.entry).public]
    which = f", “{views.what(here[0].entry)}”," if here else ""
    return Refusal(
        f"A later change{which} depends on “{views.what(change.entry)}”, and must be undone first."
        f" {command('log')} shows it, and {command('character edit')} corrects a sheet."
    )


def _check_restored(context: Context, change: Change, restored: list[Document]) -> None:
    context.characters.clear()
    stranding.refuse(context, restored)
    for old in restored:
        now = context.session.before(old.key)
        moved = (now.name, now.owner, now.table_id) != (old.name, old.owner, old.table_id)
        if moved and old.kind == CHARACTER and (hero := characters.by_ref(context, Model, old.key)):
            seating.check(context, hero)  # its name or seat may have been taken since
    context.characters.clear()
    for old in restored:
        if (kind := DOCUMENT_TYPES.get(old.kind)) and kind.restored:
            kind.restored(context.at(old.table_id or context.table_id))
    history.quotes(context, change.entry.actor)
