"""Telling Discord the commands when it needs telling, and learning their ids."""

import asyncio
import contextlib
import hashlib
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import orjson

from bot.cards.markdown import COMMAND_IDS
from bot.discord_io.answer import DISCORD_FAILURES
from storage.database import NO_SERVER
from storage.documents import Document
from storage.errors import Unavailable

if TYPE_CHECKING:
    from bot.app.client import Derring

_LAST_SYNC = "commands"
_LONGEST_PAUSE = 600  # seconds

log = logging.getLogger(__name__)


async def sync(bot: "Derring") -> None:
    """Upload the commands, unless both ours and Discord's are as they were after the last time.

    Discord rewrites what it is given, so its copy is compared by versions and not by contents.
    """
    store, ours = bot.engine.store, [c.to_dict(bot.tree) for c in bot.tree.get_commands()]
    last = await store.read(NO_SERVER, (), lambda session: session.get(_LAST_SYNC))
    theirs = await _fetch(bot)
    if last is None or last.body != _fingerprint(ours, theirs):
        theirs = await bot.http.bulk_upsert_global_commands(bot.application_id or 0, ours)
        log.info("Synced %d commands", len(theirs))
        synced = Document(_LAST_SYNC, _LAST_SYNC, _fingerprint(ours, theirs))
        with contextlib.suppress(Unavailable):  # then the next start syncs again
            await store.write(NO_SERVER, (), lambda session: session.put(synced, undoable=False))
    _learn(theirs)


async def follow(bot: "Derring") -> asyncio.Task[None]:
    """Learn the ids from Discord. The task asks again for any that are not synced yet."""
    _learn(await _fetch(bot))
    return asyncio.create_task(_await_the_rest(bot))


async def _await_the_rest(bot: "Derring") -> None:
    pause = 0.5
    while any(command.name not in COMMAND_IDS for command in bot.tree.get_commands()):
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)
        with contextlib.suppress(*DISCORD_FAILURES):
            _learn(await _fetch(bot))


async def _fetch(bot: "Derring") -> Sequence[Any]:
    return await bot.http.get_global_commands(bot.application_id or 0)


def _learn(theirs: Sequence[Any]) -> None:
    COMMAND_IDS.update({command["name"]: int(command["id"]) for command in theirs})


def _fingerprint(ours: Sequence[Any], theirs: Sequence[Any]) -> str:
    versions = sorted((command["id"], command.get("version")) for command in theirs)
    digest = hashlib.sha256(orjson.dumps([ours, versions], option=orjson.OPT_SORT_KEYS))
    return orjson.dumps(digest.hexdigest()).decode()
