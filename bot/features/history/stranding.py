"""An undo must not leave a character at a table, or in a scene, that no channel leads to."""

from collections.abc import Sequence
from typing import Any

from bot.cards.markup import channel
from bot.engine.cast import characters
from bot.engine.core import tables
from bot.engine.core.character import CHARACTER, Character
from bot.engine.core.context import Context
from bot.engine.play import scenes
from bot.engine.play.games import games
from rules.model import Model
from rules.refusal import Refusal
from storage.documents import Document, at_table


def without_broken_scenes(context: Context, restored: list[Document]) -> list[Document]:
    """Leave a scene as it is now, if its earlier state holds someone who has been erased.

    Its members' sheets are restored all the same. Return the documents that stay restored.
    """
    session = context.session
    broken = {old.key for old in restored if _lacks_a_member(context, old)}
    for key in broken:
        session.replace(session.before(key), stamp=0)
    kept = [old.key for old in restored if old.key not in broken]
    _keep_places_in_other_scenes(context, kept)
    return [session.changed[key] for key in kept]


def _keep_places_in_other_scenes(context: Context, restored: list[str]) -> None:
    """A character goes into or out of a scene only if that scene is restored with it."""
    context.characters.clear()
    for hero in characters.by_refs(context, Model, [f"#{k}" for k in restored if ":" not in k]):
        now = Character.read(context.session, context.session.before(hero.key))
        if now and {now.profile.scene, hero.profile.scene}.isdisjoint(restored):
            hero.amend(scene=now.profile.scene)
    context.session.make_lasting()


def _lacks_a_member(context: Context, document: Document) -> bool:
    types = [game.scenes.type for game in games().values() if game.scenes]
    return any(
        context.session.get(ref[1:]) is None
        for kind in types
        if kind.kind == document.kind
        for ref in kind.members(kind.shape.read(document).state)
    )


def refuse(context: Context, restored: Sequence[Document]) -> None:
    """Call it once the documents are restored."""
    session = context.session
    for old in restored:
        now = session.before(old.key)
        if old.kind == CHARACTER and old.table_id and old.table_id != now.table_id:
            home = tables.home_of(session, old.table_id)
            if tables.table_for(session, home) != old.table_id:
                raise Refusal(
                    f"That would send someone back to {channel(home)}, which is part of another"
                    " table now."
                )
        # A channel's own table needs no document. One that a thread or an unlink began does.
        is_ended = now.kind == tables.TABLE.kind and old.body is None
        if is_ended and now.table_id and now.table_id != context.table_id:
            _refuse_if_occupied(context, now)
        if old.kind == CHARACTER and (hero := characters.by_ref(context, Model, old.key)):
            _refuse_if_scene_is_unlinked(context, hero)
        if tables.LINK.kind in (old.kind, now.kind):
            _refuse_if_fought_in(context, int(old.key.partition(":")[2]))


def _refuse_if_scene_is_unlinked(context: Context, hero: Character[Any]) -> None:
    if not hero.profile.scene:
        return
    place = scenes.channel_of(hero.profile.scene)
    parents = scenes.channels_holding(context, hero) - {place}
    # A scene that an earlier release stored does not know its thread's channel.
    is_a_channel = bool(parents) or context.session.get(tables.link_key(place)) is not None
    if is_a_channel and tables.table_for(context.session, place, *parents) != hero.table_id:
        raise Refusal(
            f"That would reopen {scenes.whereabouts(hero)}, which is part of another table now."
        )


def _refuse_if_fought_in(context: Context, place: int) -> None:
    if tables.table_for(context.session, place) != context.table_id:
        for each in characters.including_unseen(context, Model):
            if place in scenes.channels_holding(context, each):
                scenes.require_free(each)


def _refuse_if_occupied(context: Context, table: Document) -> None:
    table_id = table.table_id or 0
    if context.session.find(at_table(table_id, CHARACTER)):
        [place, *_] = tables.TABLE.read(table).channels or [table_id]
        raise Refusal(
            f"That would end the table in {channel(place)}, which has characters of its own now."
            " Move or retire them first."
        )
