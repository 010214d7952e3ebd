"""The database's own timers: pruning what has expired, and wiping what was erased."""

from bot.engine.dispatch import Engine
from bot.engine.timers import PRUNE, WIPE, is_due, schedule_chore
from storage import expiry
from storage.database import NO_SERVER
from storage.documents import keyed
from storage.errors import Busy, Unavailable
from storage.session import Session

PRUNE_EVERY_SECONDS = 600

_RETRY_SECONDS = 600  # after a timer's own fault
_WIPE_RETRY_SECONDS = 2


async def start_pruning(engine: Engine) -> bool:
    """Set the timer, unless any process has. If it gives False, try again later."""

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


async def wipe(engine: Engine, guild: int) -> None:
    """The timer outlasts the wiping, so that a crash cannot leave it half done."""
    asked = await engine.store.read(guild, (), lambda session: session.before(WIPE))
    try:
        wiped = await engine.store.wipe_deleted()
    except Unavailable:  # commands may have kept the lock from it
        wiped = False

    def work(session: Session) -> None:
        if not wiped:
            schedule_chore(session, WIPE, at=int(engine.clock()) + _WIPE_RETRY_SECONDS)
        elif session.before(WIPE) == asked:  # or else another erasure has finished meanwhile
            session.delete(WIPE, undoable=False)

    await engine.store.write(guild, [keyed(WIPE)], work)


async def postpone(engine: Engine, guild: int, key: str) -> None:
    def work(session: Session) -> None:
        if stored := session.get(key):
            later = int(engine.clock()) + _RETRY_SECONDS
            session.put(stored._replace(until=later), undoable=False)

    await engine.store.write(guild, [keyed(key)], work)
