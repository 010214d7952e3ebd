"""Bringing an NPC on stage, and fetching one from another table that the GM runs."""

from typing import Any

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters, parts, stage
from bot.engine.cast.stage import BringOn
from bot.engine.core import tables
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import scenes, seating
from bot.engine.play.games import game_of
from bot.features.tables import merging
from bot.features.tables.actions import FetchNpcs, ListNpcsElsewhere
from bot.features.tables.views import npcs as views
from rules.model import Model
from rules.refusal import Refusal


@handles(BringOn)
def bring_on(context: Context, action: BringOn) -> Card:
    context.require_gm("bring an NPC on")
    npcs = [each for each in characters.by_refs(context, Model, action.refs) if each.offstage]
    if not npcs:
        raise Refusal("They are no longer offstage at this table.")
    for npc in npcs:
        scenes.require_free(npc)
    stage.bring_on(context, npcs)
    return views.brought_on(context, npcs, from_offer=action.from_offer)


@handles(ListNpcsElsewhere, read_only=True)
def list_elsewhere(context: Context, action: ListNpcsElsewhere) -> Card:
    context.require_gm("fetch an NPC")
    others = [each for each in tables.run_by(context.session, context.user) if each != context.here]
    npcs = [
        each
        for table_id in filter(context.is_gm_of, others)
        for each in characters.including_unseen(context.at(table_id), Model)
        if each.is_npc
    ]
    if not npcs:
        raise Refusal(
            "No other table that you run has an NPC. A table counts once you have used"
            f" {command('gm add')} to name yourself there."
        )
    return views.elsewhere(context, npcs, action.page)


@handles(FetchNpcs)
def fetch(context: Context, action: FetchNpcs) -> Card:
    context.require_gm("fetch an NPC")
    characters.preload(context, action.refs)
    take = _copy if action.copy else _move
    return views.fetched([take(context, _theirs(context, ref)) for ref in action.refs], action)


def _theirs(context: Context, ref: str) -> Character[Any]:
    npc = characters.by_ref(context, Model, ref)
    seat = npc.table_id if npc and npc.is_npc else None
    if not (npc and seat and seat != context.table_id and context.is_gm_of(seat)):
        raise Refusal("That NPC is no longer at another table that you run.")
    return npc


def _copy(context: Context, npc: Character[Any]) -> Character[Any]:
    name = merging.unused_name(context, npc.plain_name)
    copy = seating.create(context, name, game_of(npc).portable(npc.sheet), npc=True)
    parts.copy_all(npc, copy)
    return copy


def _move(context: Context, npc: Character[Any]) -> Character[Any]:
    scenes.require_free(npc)
    npc.save(game_of(npc).portable(npc.sheet))
    name = merging.unused_name(context, npc.plain_name)
    npc.table_id = context.table_id
    npc.profile = npc.profile.but(name=name, revealed=False, offstage=context.in_prep)
    npc.store()
    seating.check(context, npc)
    return npc
