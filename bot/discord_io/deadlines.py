"""An interaction's 3 s: one timer for all that may be deferred, and telling that one is late."""

import asyncio
from collections.abc import Callable

import discord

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


_SUSPECT_AFTER_SECONDS = 2.0


class Lateness:
    """An interaction's id says when Discord made it, but this machine's clock may be wrong.

    So each is compared with those that came on time, and suspicion only makes the bot ask Discord.
    """

    def __init__(self) -> None:
        self._usual_age: float | None = None  # the delay in transit, and the clock's error

    def suspects(self, interaction: int) -> bool:
        age = _age(interaction)
        if self._usual_age is None or age < self._usual_age:
            self._usual_age = age
        return age - self._usual_age > _SUSPECT_AFTER_SECONDS

    def was_on_time(self, interaction: int) -> None:
        """A suspect was answered after all, so a clock has moved."""
        self._usual_age = _age(interaction)


def _age(interaction: int) -> float:
    made = ((interaction >> 22) + discord.utils.DISCORD_EPOCH) / 1000
    return discord.utils.utcnow().timestamp() - made
