"""What only its owner does with a character: seat, rename, give, retire and restore it.

The GM does the same for NPCs. `departed` is an owner who is known to have left the server, whose
characters a server manager may then tidy up.
"""

from copy import copy
from typing import Any

from bot.cards.card import Card
from bot.cards.markup import command, member
from bot.engine.cast import characters, naming, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import gains, scenes, seating, several
from bot.engine.play.seating import SeatCharacter
from bot.features.characters import secret_notes
from bot.features.characters.actions import (
    DeleteRetired,
    GiveCharacter,
    RenameCharacter,
    RestoreCharacter,
    RetireCharacter,
    UnseatCharacter,
)
from bot.features.characters.views import owning as views
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, tidy


def other_owner(context: Context, typed: str) -> int | None:
    """Whose character this name stands for, if it is another member's."""
    try:
        owner = characters.viewed(context, Model, typed).owner
    except (Refusal, naming.Undecided):
        return None
    return None if owner == context.user else owner


def _owned(
    context: Context, typed: str | None, to: str, departed: int | None = None
) -> Character[Any]:
    hero = characters.viewed(context, Model, typed)
    _require_owner(context, hero, to, departed)
    return hero


def _require_owner(
    context: Context, hero: Character[Any], to: str, departed: int | None = None
) -> None:
    may_tidy_up = hero.owner == departed and context.caller.manages_server
    if hero.owner is None:
        context.require_gm(f"{to} an NPC")
    elif hero.owner != context.user and not may_tidy_up:
        raise Refusal(f"Only {member(hero.owner)} can {to} {hero.name}.")
    context.act_as(hero)


@handles(SeatCharacter)
def use(context: Context, action: SeatCharacter) -> Card:
    hero = characters.chosen(context, Model, action.character)
    permissions.require_may_view(context, hero)
    _require_owner(context, hero, "seat")
    if hero.is_npc:
        raise Refusal(f"{hero.name} is an NPC. Name it in a command's character option instead.")
    left = hero.table_id if hero.table_id != context.here else None
    if left and context.can_view_table(left):
        _require_free(context, hero)
    if left:  # a fight that they cannot reach does not hold them
        seating.unseat(context, hero)
    _seat(context, hero, action.agreed)
    return views.seated(context, hero, left)


def _require_free(context: Context, hero: Character[Any]) -> None:
    for each in [hero, *characters.companions_of(context, hero)]:
        scenes.require_free(each)


def _seat(context: Context, hero: Character[Any], agreed: str, **pinned: str) -> None:
    """Seat a character and its companions here, once the GM has seen what they gained elsewhere.

    A companion that sits down away from its character is one no longer.
    """
    hero.profile = hero.profile.but(chosen=context.caller.interaction)
    leader = hero.profile.companion_of
    if leader and not characters.by_refs(context.at(context.here), Model, [leader]):
        hero.profile = hero.profile.but(companion_of="")
    unseen: list[str] = []
    for each in [hero, *characters.companions_of(context, hero)]:
        arrives, each.table_id = each.table_id != context.here, context.here
        if arrives and not each.damaged:
            whose = "" if each is hero else f"{each.name}: "
            unseen += [whose + line for line in gains.unseen_at(each, context.here)]
        each.store()
        seating.check(context, each)
    seating.note_choice(context, hero)
    if unseen:
        details = ["They bring what this table's GM has not seen:", *unseen]
        what = f"{hero.name} asks for a seat at this table"
        gains.require_agreement(context, what, details, agreed, **pinned)


@handles(UnseatCharacter)
def leave(context: Context, action: UnseatCharacter) -> Card:
    hero = _owned(context, action.character, "unseat", action.departed)
    if hero.is_npc:
        raise Refusal(f"An NPC belongs to its table. {command('character retire')} puts it aside.")
    if hero.table_id is None:
        raise Refusal(f"{hero.name} is not seated at any table.")
    _require_free(context, hero)
    seating.unseat(context, hero)
    return views.unseated(context, hero)


@handles(RenameCharacter)
def rename(context: Context, action: RenameCharacter) -> Card:
    hero = _owned(context, action.character, "rename", action.departed)
    old, new = hero.name, tidy(action.name, "A name", NAME_LIMIT)
    if new == hero.plain_name:
        raise Refusal(f"That is {old}'s name already.")
    hero.amend(name=new)
    seating.check(context, hero)
    return views.renamed(context, hero, old)


@handles(GiveCharacter)
def give(context: Context, action: GiveCharacter) -> Card:
    hero = _owned(context, action.character, "give away", action.departed)
    if action.to == hero.owner:
        raise Refusal(f"{hero.name} belongs to {member(action.to)} already.")
    scenes.require_free(hero)
    if hero.is_npc:
        secret_notes.keep_for_gm(hero)
    seating.part_from_companions(context, hero)
    given = copy(hero)  # the context's actor stays the giver's, who acts for nobody else
    given.owner = action.to
    # The receiver's active character stays so.
    given.profile = hero.profile.but(chosen=0, revealed=False, offstage=False, ended_unseen=())
    given.store()
    context.characters[given.key] = given  # or a later change would store the former owner again
    seating.check(context, given)
    gains.require_playable(given)
    require_approval(context, f"{hero.name} is offered to {member(action.to)}", owner=action.to)
    return views.given(hero, action.to)


@handles(RetireCharacter)
@several.each_named(fits=lambda each, _: each.is_npc)
def retire(context: Context, action: RetireCharacter) -> Card:
    hero = _owned(context, action.character, "retire", action.departed)
    if hero.owner == context.user:
        _require_free(context, hero)
    return views.retired(context, hero, following=seating.retire(context, hero))


@handles(RestoreCharacter)
def restore(context: Context, action: RestoreCharacter) -> Card:
    hero = _retired(context, action.which)
    new = tidy(action.name, "A name", NAME_LIMIT) if action.name else hero.plain_name
    if seating.is_taken(context, new, npc=hero.is_npc):
        raise Refusal(f"The name {new} has been taken since. Give another in the name option.")
    hero.profile = hero.profile.but(retired=False, name=new)
    _seat(context, hero, action.agreed, which=hero.ref)
    return views.restored(context, hero)


def _retired(context: Context, typed: str | None) -> Character[Any]:
    everyone = seating.retired(context)
    if not everyone:
        raise Refusal("You have no retired characters here.")
    if not typed and len(everyone) > 1:
        raise Refusal("Choose which to bring back in the character option.")
    if not typed:
        return everyone[0]
    return characters.among(typed, everyone, "retired character")


@handles(DeleteRetired)
def delete(context: Context, action: DeleteRetired) -> Card:
    hero = next((each for each in seating.retired(context) if each.ref == action.which), None)
    if hero is None:
        raise Refusal("That is not one of your retired characters.")
    if not action.confirmed:
        return views.confirm_deleting(hero)
    seating.delete(context, hero)
    return views.deleted(hero)
