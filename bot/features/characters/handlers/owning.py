"""What only its owner does with a character: seat, rename, give, retire and restore it.

The GM does the same for NPCs. `departed` is an owner who is known to have left the server, whose
characters a server manager may then tidy up.
"""

from copy import copy
from typing import Any

from bot.cards.card import Card
from bot.cards.markup import channel, command, member, small
from bot.engine import characters, permissions, scenes, seating
from bot.engine.approvals import require_approval
from bot.engine.autocomplete import Suggester
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import game_of
from bot.engine.handlers import handles
from bot.features.characters.actions import (
    GiveCharacter,
    RenameCharacter,
    RestoreCharacter,
    RetireCharacter,
    SeatCharacter,
    UnseatCharacter,
)
from rules import names
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, tidy


def other_owner(context: Context, typed: str) -> int | None:
    """Whose character this name stands for, if it is another member's."""
    try:
        owner = characters.viewed(context, Model, typed).owner
    except Refusal:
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
    if hero.is_npc:
        context.require_gm(f"{to} an NPC")
    elif hero.owner != context.user and not (
        hero.owner == departed and context.caller.manages_server
    ):
        raise Refusal(f"Only {member(hero.owner or 0)} can {to} {hero.name}.")
    context.actor = hero


@handles(SeatCharacter)
def use(context: Context, action: SeatCharacter) -> Card:
    hero = characters.chosen(context, Model, action.character)
    permissions.require_may_view(context, hero)
    _require_owner(context, hero, "seat")
    if hero.is_npc:
        raise Refusal(f"{hero.name} is an NPC. Name it in a command's character option instead.")
    left = hero.table_id if hero.table_id != context.here else None
    if left:
        scenes.require_free(hero)
    hero.table_id = context.here
    hero.amend(chosen=context.caller.interaction)
    seating.check(context, hero)
    lines = [f"They left their seat in {channel(left)}."] if left else []
    return Card(f"{hero.name} is now active at this table", lines, accent=game_of(hero).accent)


@handles(UnseatCharacter)
def leave(context: Context, action: UnseatCharacter) -> Card:
    hero = _owned(context, action.character, "unseat", action.departed)
    if hero.is_npc:
        raise Refusal(f"An NPC belongs to its table. {command('character retire')} puts it aside.")
    if hero.table_id is None:
        raise Refusal(f"{hero.name} is not seated at any table.")
    scenes.require_free(hero)
    title = f"{hero.name} leaves the table in {channel(hero.table_id)}"
    seating.unseat(context, hero)
    hint = small(f"{command('character use')} seats them again")
    return Card(title, [hint], accent=game_of(hero).accent)


@handles(RenameCharacter)
def rename(context: Context, action: RenameCharacter) -> Card:
    hero = _owned(context, action.character, "rename", action.departed)
    old, new = hero.plain_name, tidy(action.name, "A name", NAME_LIMIT)
    if new == old:
        raise Refusal(f"That is {old}'s name already.")
    hero.amend(name=new)
    seating.check(context, hero)
    return Card(f"{old} is now called {new}", accent=game_of(hero).accent)


@handles(GiveCharacter)
def give(context: Context, action: GiveCharacter) -> Card:
    hero = _owned(context, action.character, "give away", action.departed)
    if action.to == hero.owner:
        raise Refusal(f"{hero.name} belongs to {member(action.to)} already.")
    scenes.require_free(hero)
    giver = member(hero.owner) if hero.owner else "the GM"
    given = copy(hero)  # the turn's actor stays the giver's, who acts for nobody else
    given.owner = action.to
    given.profile = hero.profile.but(chosen=0, revealed=False)  # their active character stays so
    given.store()
    seating.check(context, given)
    require_approval(context, f"{hero.name} is offered to {member(action.to)}", owner=action.to)
    lines = [f"From {giver} to {member(action.to)}"]
    return Card(f"{hero.name} has a new owner", lines, accent=game_of(hero).accent)


@handles(RetireCharacter)
def retire(context: Context, action: RetireCharacter) -> Card:
    hero = _owned(context, action.character, "retire", action.departed)
    if hero.owner == context.user:
        scenes.require_free(hero)
    following = seating.retire(context, hero)
    hint = small(f"{command('character restore')} brings them back")
    return Card(f"{hero.name} retires", [hint], accent=game_of(hero).accent, also=following)


@handles(RestoreCharacter)
def restore(context: Context, action: RestoreCharacter) -> Card:
    hero = _retired(context, action.which)
    new = tidy(action.name, "A name", NAME_LIMIT) if action.name else hero.plain_name
    if seating.is_taken(context, new, npc=hero.is_npc):
        raise Refusal(f"The name {new} has been taken since. Give another in the name option.")
    hero.table_id = context.here
    hero.amend(retired=False, name=new, chosen=context.caller.interaction)
    seating.check(context, hero)
    return Card(f"{hero.name} is back at this table", accent=game_of(hero).accent)


def _retired(context: Context, typed: str | None) -> Character[Any]:
    everyone = seating.retired(context)
    if not everyone:
        raise Refusal("You have no retired characters here.")
    if not typed and len(everyone) > 1:
        raise Refusal("Choose which to bring back in the character option.")
    labelled = dict(zip(characters.labels(everyone), everyone, strict=True))
    return (
        labelled[names.find(typed, list(labelled), "retired character")] if typed else everyone[0]
    )


RETIRED = Suggester(lambda context, _options: characters.labels(seating.retired(context)))
