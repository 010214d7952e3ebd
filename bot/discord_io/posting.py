"""Cards that answer no interaction: a timer's, and those that belong in another channel."""

import logging

import discord

from bot.cards.card import Card
from bot.discord_io import render
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.live_messages import LiveMessages
from bot.engine.core.controls import Message
from bot.engine.core.tables import Caller
from bot.engine.pipeline.dispatch import Engine
from bot.engine.pipeline.replies import Reply
from storage.errors import Busy, Unavailable

log = logging.getLogger(__name__)


async def post(
    client: discord.Client, live: LiveMessages, where: Caller, table_id: int, message: Message
) -> int | None:
    """Send a public card to a channel, and give its id. If that fails, it is still in the log."""
    card = message.content
    if not isinstance(card, Card) or card.private:
        return None
    try:
        place = client.get_partial_messageable(where.channel)
        named = await live.member_names.in_controls(where.guild, card)
        sent = await place.send(**render.draw(named, message.ids))
        if card.live:
            await live.adopt(where, table_id, card, sent.id)
    except (*DISCORD_FAILURES, Busy, Unavailable) as error:
        log.warning("A card could not be posted in channel %s: %r", where.channel, error)
        return None
    return sent.id


def link_entry(engine: Engine, where: Caller, reply: Reply, message: int | None) -> None:
    """Have a reply's entry link to the first public message that it gets in its channel."""
    if message and reply.logged_in == where.channel:
        engine.store.note_message(where.interaction, message)
        reply.logged_in = None
