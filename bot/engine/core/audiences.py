"""The audience of each thing that can be shown, and the one test of whether a member is in it.

Every way out asks `includes`: replies, the log, the recap, /todo, suggestions and exports.
"""

from typing import Any

from bot.cards.audience import GMS, TABLE, Audience
from bot.cards.card import Card
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from storage import journal
from storage.changes import Copy
from storage.journal import Entry


def includes(context: Context, audience: Audience) -> bool:
    """Return whether the caller may see what has this audience at the context's table."""
    if context.user in audience.members or context.is_gm:
        return True
    if audience.table:
        return context.can_view_table(context.table_id)
    if audience.channel is None:
        return False
    if audience.channel == context.caller.channel:
        return True
    if audience.secluded:
        return False
    if (can_view := context.caller.can_view(audience.channel)) is not None:
        return can_view
    return audience.open_if_unlisted or _could_view(context, audience.channel)


def _could_view(context: Context, channel: int) -> bool:
    """For a channel that is gone: return whether it was open, or the caller played in it."""
    return context.table.is_open(channel) or bool(
        context.session.rows(journal.LATEST_IN_CHANNEL, actor=context.user, audience=channel)
    )


def of_play_in(channel: int, *, secluded: bool = False) -> Audience:
    """Return who may know of a scene or a wait that is in this channel or thread."""
    return Audience(channel=channel, secluded=secluded, open_if_unlisted=True)


def of_card(context: Context, card: Card) -> Audience:
    """Return who may read a card: its own `audience`, or else whoever it is shown to."""
    if card.audience is not None:
        return card.audience
    if card.private:
        return Audience(members=(context.user,))
    if card.channel:
        return Audience(channel=card.channel)
    return Audience(channel=context.reply_channel, secluded=context.secluded)


def is_public(audience: Audience) -> bool:
    """Return whether an audience is the table at large, not a few members or a secluded place."""
    return audience.table or (audience.channel is not None and not audience.secluded)


def of_numbers(character: Character[Any]) -> Audience:
    """Return who may read a character's sheet."""
    return GMS if character.secret else TABLE._replace(members=_only(character.owner))


def of_note(character: Character[Any]) -> Audience:
    """Return who may read a character's note. An NPC's is the GM's, even once it is revealed."""
    return GMS if character.is_npc else of_numbers(character)


def of_public_text(entry: Entry) -> Audience:
    return Audience(members=_only(entry.actor), channel=entry.place)


def of_hidden_text(entry: Entry) -> Audience:
    members, thread = journal.readers_of(entry)
    return Audience(members=(*_only(entry.actor), *members), channel=thread, secluded=bool(thread))


def of_copy(copy: Copy) -> Audience:
    """Return who may read an earlier copy of a document: whoever owned it at that time."""
    return Audience(members=_only(copy.owner))


def _only(user: int | None) -> tuple[int, ...]:
    return (user,) if user else ()
