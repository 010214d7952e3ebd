"""One timer for every interaction that may have to be deferred. One for each costs more."""

import asyncio
from collections.abc import Callable

DEFER_AFTER_SECONDS = 2.0  # Discord allows 3

Defer = Callable[[], object]


class Deadlines:
    def __init__(self) -> None:
        self._due: dict[Defer, float] = {}  # soonest first
        self._timer: asyncio.TimerHandle | None = None

    def add(self, defer: Defer) -> None:
        """Call this when its time is up, unless it is removed by then."""
        loop = asyncio.get_running_loop()
        self._due[defer] = due = loop.time() + DEFER_AFTER_SECONDS
        self._timer = self._timer or loop.call_at(due, self._defer_the_late, due)

    def remove(self, defer: Defer) -> None:
        self._due.pop(defer, None)
        if self._timer and not self._due:
            self._timer.cancel()
            self._timer = None

    def _defer_the_late(self, set_for: float) -> None:
        loop, self._timer = asyncio.get_running_loop(), None
        now = max(loop.time(), set_for)  # a timer can be a little early
        for defer, due in list(self._due.items()):
            if due > now:
                self._timer = loop.call_at(due, self._defer_the_late, due)
                break
            del self._due[defer]
            defer()
