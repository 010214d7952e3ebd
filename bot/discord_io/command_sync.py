"""Telling Discord the commands when it needs telling, and learning their ids."""

import asyncio
import contextlib
import hashlib
import logging
import re
from collections.abc import Sequence
from typing import Any

import discord
import orjson

from bot.cards.markdown import COMMAND_IDS
from bot.discord_io import reach
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.client import Client
from bot.engine.core.versions import Shape
from rules.model import Model
from storage.database import NO_SERVER
from storage.documents import Document
from storage.errors import Unavailable

_LONGEST_PAUSE = 600  # seconds
_SERVER_INSTALL = 0
_GROUP_CHATS = 2  # a context that is open only to a member's own install

log = logging.getLogger(__name__)


class Fingerprint(Model):
    value: str


LAST_SYNC = Shape("commands", Fingerprint)


class SyncRefused(Exception):
    """Discord will not take the commands. The message names the command and the field."""


def declared(bot: Client) -> list[dict[str, Any]]:
    """The commands, for members' own installs too only if the application allows those."""
    commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    if bot.application and bot.application.user_integration_config is not None:
        return commands
    for command in commands:
        command["integration_types"] = [_SERVER_INSTALL]
        command["contexts"] = [each for each in command["contexts"] if each != _GROUP_CHATS]
    return commands


async def sync(bot: Client) -> None:
    """Upload the commands, unless both ours and Discord's are as they were after the last time.

    Discord rewrites what it is given, so its copy is compared by versions and not by contents.
    """
    store, ours, key = bot.engine.store, declared(bot), LAST_SYNC.kind
    last = await store.read(NO_SERVER, (), lambda session: session.get(key))
    theirs = await _fetch(bot)
    if last is None or last.body != _fingerprint(ours, theirs):
        theirs = await upload(bot, ours)
        log.info("Synced %d commands", len(theirs))
        synced = Document(key, key, _fingerprint(ours, theirs))
        with contextlib.suppress(Unavailable):  # then the next start syncs again
            await store.write(NO_SERVER, (), lambda session: session.put(synced, undoable=False))
    _learn(theirs)


async def upload(bot: Client, commands: list[Any]) -> Sequence[Any]:
    try:
        return await bot.http.bulk_upsert_global_commands(bot.application_id or 0, commands)
    except discord.HTTPException as error:
        if not reach.is_lasting(error):
            raise
        # Discord knows a command only by its place in the list: "In 3.options.0.name: ...".
        why = re.sub(r"In (\d+)\.", lambda at: f"In /{commands[int(at[1])]['name']}, ", error.text)
        raise SyncRefused(f"Discord refused the commands: {' '.join(why.split())}") from None


async def follow(bot: Client) -> asyncio.Task[None]:
    """Learn the ids from Discord. The task asks again for any that are not synced yet."""
    _learn(await _fetch(bot))
    return asyncio.create_task(_await_the_rest(bot))


async def _await_the_rest(bot: Client) -> None:
    pause = 0.5
    while any(command.name not in COMMAND_IDS for command in bot.tree.get_commands()):
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)
        with contextlib.suppress(*DISCORD_FAILURES):
            _learn(await _fetch(bot))


async def _fetch(bot: Client) -> Sequence[Any]:
    return await bot.http.get_global_commands(bot.application_id or 0)


def _learn(theirs: Sequence[Any]) -> None:
    COMMAND_IDS.update({command["name"]: int(command["id"]) for command in theirs})


def _fingerprint(ours: Sequence[Any], theirs: Sequence[Any]) -> str:
    versions = sorted((command["id"], command.get("version")) for command in theirs)
    digest = hashlib.sha256(orjson.dumps([ours, versions], option=orjson.OPT_SORT_KEYS))
    return LAST_SYNC.write(Fingerprint(value=digest.hexdigest()))
