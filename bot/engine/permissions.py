"""Who may play a character, who may read its sheet, and who answers for it."""

from typing import Any

from bot.cards.markup import member
from bot.engine.character import Character
from bot.engine.context import Context
from rules.refusal import Refusal
from rules.text import listing


def may_play(context: Context, character: Character[Any]) -> bool:
    """Whether the caller is its owner, or the GM of its table."""
    seat = character.table_id
    return character.owner == context.user or (seat is not None and context.is_gm_of(seat))


def require_may_play(context: Context, character: Character[Any]) -> None:
    if not may_play(context, character):
        who = f"{member(character.owner)} or the GM" if character.owner else "the GM"
        raise Refusal(f"Only {who} can play {character.name}.")


def require_may_view(context: Context, character: Character[Any]) -> None:
    if may_play(context, character):
        return
    if character.table_id != context.here:
        raise Refusal(f"{character.name} is not seated at this table.")
    if character.secret:
        raise Refusal(f"{character.name}'s numbers are secret until the GM reveals them.")


def deciders(context: Context, character: Character[Any]) -> list[int]:
    """The members who choose for a character: its owner, or for an NPC the GMs."""
    return [character.owner] if character.owner else list(context.table.gms)


def waiting_for(context: Context, character: Character[Any]) -> str:
    return f"Waiting for {listing(map(member, deciders(context, character)), 'or') or 'the GM'}."
