"""Turning a player's character into an NPC. The GM must agree, and any owner who has not left."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.cards.markup import command, member
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import waits
from bot.engine.live.approvals import require_approval
from bot.engine.live.waits import Wait
from bot.engine.play import scenes, seating
from bot.features.characters.actions import AnswerNpcOffer, MakeNpc, ReviewNpcOffer
from bot.features.characters.state import NPC_OFFER, NpcOffer
from bot.features.characters.views import owning as views
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT

_ROOM_FOR_A_NUMBER = 4


@handles(MakeNpc)
def make_npc(context: Context, action: MakeNpc) -> Card:
    hero = characters.acting(context, Model, action.character)
    owner = _owner_of_seated(hero)
    if owner == context.user:
        require_approval(context, f"{hero.name} is offered to the GM as an NPC")
    elif owner != action.departed:  # not an approval, which a GM could give to themselves
        place, secluded = context.reply_channel, context.secluded
        offer = NpcOffer(character=hero.ref, channel=place, secluded=secluded, since=context.now)
        as_owner = context.at(context.table_id, replace(context.caller, user=owner))
        NPC_OFFER.put(as_owner, offer, hero.key)
        return views.npc_offer(hero, owner)
    return _convert(context, hero, owner)


@waits.source(NPC_OFFER.kind)
def _offers(context: Context) -> Iterator[Wait]:
    for offer in NPC_OFFER.at_table(context).values():
        for hero in characters.by_refs(context, Model, [offer.character]):
            if hero.owner and hero.table_id == context.table_id and not hero.profile.retired:
                yield Wait(
                    hero,
                    "answer: the GM asks to make them an NPC",
                    offer.since,
                    offer.channel,
                    ReviewNpcOffer(character=hero.ref),
                    secluded=offer.secluded,
                    members=[hero.owner],
                )


@handles(ReviewNpcOffer, read_only=True)
def review_offer(context: Context, action: ReviewNpcOffer) -> Card:
    hero = characters.acting(context, Model, action.character)
    _require_offer(context, hero)
    offer = views.npc_offer(hero, _owner_of_seated(hero))
    return replace(offer, private=True, waiting=None, ping=())


@handles(AnswerNpcOffer)
def answer_offer(context: Context, action: AnswerNpcOffer) -> Card:
    hero = characters.acting(context, Model, action.character)
    _require_offer(context, hero)
    if not action.agreed:
        NPC_OFFER.drop(context, hero.key)
        return views.npc_offer_declined(hero, context.user)
    owner = _owner_of_seated(hero)
    if owner != context.user:
        raise Refusal(f"Only {member(owner)} can agree to that.")
    if hero.table_id != action.table_id:
        raise Refusal(f"{hero.name} has left the table whose GM asked.")
    return _convert(context, hero, owner)


def _require_offer(context: Context, hero: Character[Any]) -> None:
    if not NPC_OFFER.get(context, hero.key):
        raise Refusal("That offer is no longer open.")


def _owner_of_seated(hero: Character[Any]) -> int:
    if hero.owner is None:
        raise Refusal(f"{hero.name} is an NPC already.")
    if hero.table_id is None:
        raise Refusal(f"An NPC needs a table. {command('character use')} seats {hero.name}.")
    return hero.owner


def _convert(context: Context, hero: Character[Any], owner: int) -> Card:
    """Its numbers stay public. Other tables' secret notes go, since an NPC has only one."""
    scenes.require_free(hero)
    name = hero.plain_name
    if seating.is_taken(context, name, npc=True):
        name = seating.free_name(context, [name[: NAME_LIMIT - _ROOM_FOR_A_NUMBER]])
    notes = [note for note in hero.profile.secret_notes if note.table_id == hero.table_id]
    if NPC_OFFER.get(context, hero.key):
        NPC_OFFER.drop(context, hero.key)
    seating.part_from_companions(context, hero)
    hero.owner = None
    hero.profile = hero.profile.but(name=name, revealed=True, secret_notes=notes)
    hero.store()
    seating.check(context, hero)
    return views.now_an_npc(hero, owner)
