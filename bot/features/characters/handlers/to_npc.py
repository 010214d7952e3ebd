"""Turning a player's character into an NPC. The GM must agree, and any owner who has not left."""

from typing import Any

from bot.cards.card import Card
from bot.cards.markup import command, member
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import scenes, seating
from bot.features.characters.actions import AnswerNpcOffer, MakeNpc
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
        return views.npc_offer(hero, owner)
    return _convert(context, hero, owner)


@handles(AnswerNpcOffer)
def answer_offer(context: Context, action: AnswerNpcOffer) -> Card:
    hero = characters.acting(context, Model, action.character)
    if not action.agreed:
        return views.npc_offer_declined(hero, context.user)
    owner = _owner_of_seated(hero)
    if owner != context.user:
        raise Refusal(f"Only {member(owner)} can agree to that.")
    if hero.table_id != action.table_id:
        raise Refusal(f"{hero.name} has left the table whose GM asked.")
    return _convert(context, hero, owner)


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
    seating.part_from_companions(context, hero)
    hero.owner = None
    hero.profile = hero.profile.but(name=name, revealed=True, secret_notes=notes)
    hero.store()
    seating.check(context, hero)
    return views.now_an_npc(hero, owner)
