"""The database's own timers: pruning what has expired, and wiping what was erased."""

import asyncio
import time
from functools import partial

from bot.engine.core.timers import PRUNE, REWRITE, WIPE, is_due, schedule_chore
from bot.engine.pipeline.dispatch import Engine
from storage import expiry, wiping
from storage.database import NO_SERVER
from storage.documents import keyed
from storage.errors import Busy, Unavailable
from storage.session import Session

PRUNE_EVERY_SECONDS = 600

_RETRY_SECONDS = 600
_WIPE_RETRY_SECONDS = 2
_QUIET_SECONDS = 300


async def start_pruning(engine: Engine) -> bool:
    """Set the pruning timer unless it is set. Return False if this must be tried again."""

    def work(session: Session) -> None:
        if not session.get(PRUNE):
            schedule_chore(session, PRUNE, at=int(engine.clock()) + PRUNE_EVERY_SECONDS)

    try:
        if not await engine.store.read(NO_SERVER, (), lambda session: session.get(PRUNE)):
            await engine.store.write(NO_SERVER, (), work)
    except (Busy, Unavailable):
        return False
    return True


async def prune(engine: Engine) -> None:
    def work(session: Session) -> None:
        now = int(engine.clock())
        if is_due(session.before(PRUNE), now):
            more = expiry.prune(session, now)
            schedule_chore(session, PRUNE, at=now if more else now + PRUNE_EVERY_SECONDS)

    await engine.store.write(NO_SERVER, [keyed(PRUNE)], work)


async def wipe(engine: Engine, guild: int, key: str) -> None:
    """Clear erased text out of SQLite's files. A file too large for `WIPE` waits for `REWRITE`.

    The timer outlasts the work, so that a crash cannot leave it half done.
    """
    store, began = engine.store, time.monotonic()
    asked = await store.read(guild, (), lambda session: session.before(key))
    if key == REWRITE and time.time() - await store.query(wiping.last_command_at) < _QUIET_SECONDS:
        await postpone(engine, guild, key)
        return
    most = wiping.WHEN_QUIET if key == REWRITE else wiping.AT_ANY_TIME
    try:
        wiped = await store.query(partial(wiping.wipe_deleted, rewrite_up_to=most), alone=True)
    except Unavailable:  # another process may have kept the lock from it
        wiped = wiping.Wiped(log_emptied=False, rewritten=False)

    def work(session: Session) -> None:
        now = int(engine.clock())
        if not wiped.log_emptied:
            retry = _WIPE_RETRY_SECONDS if key == WIPE else _RETRY_SECONDS
            schedule_chore(session, key, at=now + retry)
        elif session.before(key) == asked:  # or else another erasure has finished meanwhile
            session.delete(key, undoable=False)
        if key == WIPE and not wiped.rewritten:
            schedule_chore(session, REWRITE, at=now + _QUIET_SECONDS)

    await store.write(guild, [keyed(key)], work)
    # However often a member erases, commands have the database for most of the time.
    await asyncio.sleep(min(4 * (time.monotonic() - began), 1))


async def postpone(engine: Engine, guild: int, key: str) -> None:
    def work(session: Session) -> None:
        if stored := session.get(key):
            later = int(engine.clock()) + _RETRY_SECONDS
            session.put(stored._replace(until=later), undoable=False)

    await engine.store.write(guild, [keyed(key)], work)
