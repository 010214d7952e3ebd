"""Actions that need something from Discord first: a file, or whether a member has left."""

import asyncio
from dataclasses import replace
from functools import partial

import discord

from bot.cards.card import Action
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.incoming import caller_of
from bot.discord_io.members import has_left
from bot.discord_io.respond import Interaction
from bot.features.characters import character_file
from bot.features.characters.actions import (
    GiveCharacter,
    MakeNpc,
    RenameCharacter,
    RetireCharacter,
    SetPortrait,
    UnseatCharacter,
)
from bot.features.characters.handlers import owning, sheets
from bot.features.pictures import uploads
from rules.refusal import Refusal
from rules.text import printable

OwnersAction = UnseatCharacter | RenameCharacter | GiveCharacter | RetireCharacter | MakeNpc


async def as_owner(interaction: Interaction, action: OwnersAction) -> Action:
    """Ask Discord if a named character's owner has left, where that would let the caller act."""
    caller, typed = caller_of(interaction), action.character
    if not (typed and (caller.manages_server or isinstance(action, MakeNpc))):
        return action
    whose = partial(owning.other_owner, typed=printable(typed))
    owner = await interaction.client.engine.look(caller, whose)
    if owner and await has_left(interaction, owner):
        return replace(action, departed=owner)
    return action


async def _download(file: discord.Attachment, what: str, most_megabytes: int) -> bytes:
    if file.size > most_megabytes * 2**20:
        raise Refusal(
            f"{what} can be {most_megabytes} MB at most; that one has {file.size:,} bytes."
        )
    try:
        return await file.read()
    except DISCORD_FAILURES:
        raise Refusal("Discord did not hand over that file. Attach it again.") from None


async def importing(file: discord.Attachment, name: str | None, npc: bool | None) -> Action:
    content = await _download(file, "A character file", character_file.MOST_MEGABYTES)
    return await asyncio.to_thread(sheets.importing, content, name, npc)


async def portraying(
    image: discord.Attachment | None,
    character: str | None,
    downloading: asyncio.Semaphore,
    *,
    remove: bool,
) -> Action:
    if remove == bool(image):
        raise Refusal("Attach a picture in the image option, or else set remove.")
    if image is None:
        return SetPortrait(character=character, webp="")
    async with downloading:  # so that many large ones are never in memory together
        content = await _download(image, "A picture", uploads.MOST_MEGABYTES)
        webp = await asyncio.to_thread(uploads.portrait_from, content)
    return SetPortrait(character=character, webp=webp)
