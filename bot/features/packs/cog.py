"""What `/gm pack` asks for. The command itself is with the rest of `/gm`."""

import asyncio

import discord

from bot.cards.card import Action
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.incoming import caller_of
from bot.discord_io.respond import Interaction
from bot.features.packs import reading
from bot.features.packs.actions import PreviewPack
from bot.features.packs.entries import MOST_KILOBYTES
from rules.refusal import Refusal


async def previewing(
    interaction: Interaction, file: discord.Attachment, one_at_a_time: asyncio.Lock
) -> Action:
    """Fetch and read the file, but only for a GM."""
    engine, caller = interaction.client.engine, caller_of(interaction)
    await engine.look(caller, lambda context: context.require_gm("add a pack"))
    if file.size > MOST_KILOBYTES * 1024:
        raise Refusal(
            f"A pack can be {MOST_KILOBYTES} kB at most; that one has {file.size:,} bytes."
            " Split it into several files."
        )
    try:
        content = await file.read()
    except DISCORD_FAILURES:
        raise Refusal("Discord did not hand over that file. Attach it again.") from None
    async with one_at_a_time:
        return await asyncio.to_thread(_read, content, file.filename)


def _read(content: bytes, filename: str) -> PreviewPack:
    return PreviewPack(pack=reading.as_json(reading.read(content, filename)))
