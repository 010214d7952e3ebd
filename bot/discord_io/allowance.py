"""Each member's share of the bot, so that none can keep the others waiting."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

SUGGESTIONS_PER_COMMAND = 5  # a client asks for them as its member types

_SMALLEST_BURST = 5
_AT_ONCE = 2  # of one member's; so a quick command need not wait behind their own slow one
_FORGET_ABOVE = 10_000  # members


class Allowance:
    """So many in a minute, and half a minute's worth in a burst. With 0, there is no limit."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute, self.clock = per_minute, clock
        self._rested_at: dict[int, float] = {}  # when each member will have a whole burst again
        self._running: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def take(self, user: int) -> float:
        """Count one. If there is none left, give the seconds until there will be."""
        if not self.per_minute:
            return 0
        now, each = self.clock(), 60 / self.per_minute
        burst = max(self.per_minute // 2, min(self.per_minute, _SMALLEST_BURST))
        owed = max(self._rested_at.get(user, now) - now, 0) + each
        if (wait := owed - burst * each) > each / 1000:
            return wait
        if user not in self._rested_at and len(self._rested_at) % _FORGET_ABOVE == 0:
            self._rested_at = {who: at for who, at in self._rested_at.items() if at > now}
        self._rested_at[user] = now + owed
        return 0

    def turn(self, user: int) -> contextlib.AbstractAsyncContextManager[None]:
        """A burst waits here, and not in the queue that every server shares."""
        if not self.per_minute:
            return contextlib.nullcontext()
        return self._running.setdefault(user, asyncio.Semaphore(_AT_ONCE))
