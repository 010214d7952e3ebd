"""Giving Discord the emoji that it lacks, and learning their ids."""

import asyncio
import logging
import re
from collections.abc import Mapping
from functools import cache
from zlib import crc32

import discord

from bot.cards.markdown import EMOJI
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.client import Client
from bot.discord_io.emoji import dice, pips
from bot.discord_io.emoji.shapes import Picture, png

MOST_EMOJI = 2000  # Discord's limit for an application

_OUR_NAME = re.compile(r"(\w+)_[0-9a-f]{4}")
_FIRST_PAUSE, _LONGEST_PAUSE = 5, 3600  # seconds
_LULL_TRIES, _LULL_PAUSE = 4, 0.25

log = logging.getLogger(__name__)


@cache
def wanted() -> Mapping[str, tuple[str, Picture]]:
    """Each picture and its name on cards, by its emoji's name, which changes when it does."""
    return {
        f"{name.replace('-', '_')}_{crc32(repr(picture).encode()) % 16**4:04x}": (name, picture)
        for name, picture in (*dice.pictures(), *pips.pictures())
    }


async def keep_up(client: Client, *, uploads: bool) -> None:
    """Keep trying until cards have their emoji. Of several processes, only one `uploads`."""
    pause = _FIRST_PAUSE
    while True:
        try:
            if await sync(client, uploads=uploads):
                return
        except DISCORD_FAILURES as error:
            log.warning("Dice are shown as text until Discord takes their emoji: %s", error)
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


async def sync(client: Client, *, uploads: bool = True) -> bool:
    """Whether all are there. Cards use none until then, so that a roll is never half pictures."""
    theirs = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
    missing = [name for name in wanted() if name not in theirs]
    if missing and not uploads:
        return False
    for old in _superseded(theirs)[: max(0, len(theirs) + len(missing) - MOST_EMOJI)]:
        await old.delete()
    for name in missing:
        await _lull(client)
        image = await asyncio.to_thread(png, wanted()[name][1])
        theirs[name] = await client.create_application_emoji(name=name, image=image)
    if missing:
        log.info("Uploaded %d emoji", len(missing))
    EMOJI.update({on_cards: str(theirs[name]) for name, (on_cards, _) in wanted().items()})
    return True


async def _lull(client: Client) -> None:
    """Drawing takes the interpreter from commands, so it waits a little for them to finish."""
    for _ in range(_LULL_TRIES):
        if not client.answering:
            return
        await asyncio.sleep(_LULL_PAUSE)


def _superseded(theirs: Mapping[str, discord.Emoji]) -> list[discord.Emoji]:
    """Our earlier pictures, oldest first. Old messages show them, so they go only to make room."""
    ours = {name.rpartition("_")[0] for name in wanted()}
    earlier = [
        emoji
        for name, emoji in theirs.items()
        if name not in wanted() and (found := _OUR_NAME.fullmatch(name)) and found[1] in ours
    ]
    return sorted(earlier, key=lambda emoji: emoji.id)
