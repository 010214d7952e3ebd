"""Who may play a character, who may read its sheet, and who answers for it."""

from typing import Any

from bot.cards.markup import channel, command, member
from bot.engine.cast import away
from bot.engine.core import audiences, tables
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from rules.refusal import Refusal
from rules.text import listing


def may_play(context: Context, character: Character[Any]) -> bool:
    """Return whether the caller is its owner or its GM."""
    seat = character.table_id
    return character.owner == context.user or (seat is not None and context.is_gm_of(seat))


def require_may_play(context: Context, character: Character[Any]) -> None:
    if not may_play(context, character):
        who = owner_or_gm(character.owner)
        raise Refusal(f"Only {who} can play {character.name}. {command('sheet')} opens your own.")


def require_may_view(context: Context, character: Character[Any]) -> None:
    if may_play(context, character):
        return
    if character.table_id != context.here:
        raise Refusal(f"{character.name} is not seated at this table.")
    if not audiences.includes(context, audiences.of_numbers(character)):
        raise Refusal(f"{character.name}'s numbers are secret until the GM reveals them.")


def owner_or_gm(owner: int | None) -> str:
    return f"{member(owner)} or the GM" if owner else "the GM"


def deciders(context: Context, character: Character[Any]) -> list[int]:
    """The members who choose for a character: its owner, or the GMs if none is there."""
    if character.owner and not away.has_owner_away(character):
        return [character.owner]
    return list(context.table.gms)


def waiting_for(context: Context, character: Character[Any]) -> str:
    return f"Waiting for {listing(map(member, deciders(context, character)), 'or') or 'the GM'}."


def require_admitted(context: Context) -> None:
    """Refuse a player who has found their way into a prep channel."""
    if context.in_prep and not (context.is_gm_of(context.here) or context.caller.manages_channel):
        home = channel(tables.home_of(context.session, context.here))
        raise Refusal(f"This channel is for the GM's prep. The table plays in {home}.")


def require_own_changes_only(context: Context) -> None:
    """If the caller cannot view this table, refuse changes to its scenes or records."""
    if not context.shut_out:
        return
    changed = context.session.changed.values()
    touches_table = any(d.table_id == context.table_id and d.owner != context.user for d in changed)
    in_scene = context.actor and context.actor.profile.scene
    if touches_table or (in_scene and (context.rolled or context.session.undoable)):
        raise shut_out()


def shut_out() -> Refusal:
    return Refusal(
        "You cannot view the channel of that character's table, so you can take no part there."
        f" {command('character use')} seats them here."
    )
