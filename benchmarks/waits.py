"""What a player waits for at each step, when every call to Discord takes 100 ms.

One usual table plays each scenario. A round trip is a write of the answer: a reply, a follow-up,
an edit or deletion of one, a post or a pin. Edits of live cards come later, and are not counted.
"""

import asyncio
import statistics
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from importlib import import_module
from typing import NamedTuple

from aiohttp import web

from benchmarks.rig import at_rest, running
from tests import scenarios
from tests.wire import Bot, Discord, Exchange, Fault, Json, Person

DELAY = 0.1


class Wait(NamedTuple):
    last: float  # seconds until the last write of the answer has arrived
    first: float
    writes: int
    step: str


class Delay(Fault):
    """Holds up every call, and notes when each write of an answer takes effect."""

    def __init__(self) -> None:
        super().__init__("*", times=sys.maxsize, delay=DELAY)
        self.under_way, self.written = 0, list[float]()

    async def strike(
        self, request: web.BaseRequest, serve: Callable[[], Awaitable[web.Response]]
    ) -> web.Response:
        self.under_way += 1
        try:
            return await super().strike(request, serve)
        finally:
            self.under_way -= 1
            is_live_edit = request.method == "PATCH" and "/channels/" in request.path
            if request.method != "GET" and not is_live_edit:
                self.written.append(time.perf_counter())


class Stopwatch:
    """Keeps the longest wait of each label."""

    def __init__(self, bot: Bot, scenario: str) -> None:
        self._bot, self._scenario, self._delay = bot, scenario, Delay()
        self.waits: dict[str, Wait] = {}
        bot.discord.faults.append(self._delay)

    async def send(self, label: str, event: Json) -> Exchange:
        written = self._delay.written = []
        exchange = await self._bot.discord.interact(label, event)
        await at_rest(self._bot, 0.03)
        while self._delay.under_way:
            await asyncio.sleep(DELAY)
            await at_rest(self._bot, 0.03)
        first, last = written[0] - exchange.sent, written[-1] - exchange.sent
        wait = Wait(last, first, len(written), f"{label} ({self._scenario})")
        self.waits[label] = max(wait, self.waits.get(label, wait))
        return exchange


class Timed(Person):
    stopwatch: Stopwatch | None = None

    async def send(self, label: str, event: Json) -> Exchange:
        return await (self.stopwatch or super()).send(label, event)


async def measure(name: str) -> list[Wait]:
    scenario = import_module(f"{scenarios.__name__}.{name}")
    async with Discord(keep=50_000) as discord, running(discord, "derring") as bot:
        channel = discord.add_channel()
        await discord.invite_bot(channel)
        party = [Timed(discord, channel, gm=not seat, linger=0.05) for seat in range(3)]
        await scenario.prepare(*party, large=False)
        await at_rest(bot, 0.03)
        stopwatch = Stopwatch(bot, name)
        for member in party:
            member.stopwatch = stopwatch
        await scenario.play(*party)
    return list(stopwatch.waits.values())


def report(waits: Sequence[Wait]) -> None:
    print(f"With {DELAY * 1e3:.0f} ms for each call to Discord")
    print("round trips  first, ms  last, ms  step")
    for wait in sorted(waits, reverse=True):
        print(f"{wait.writes:11} {wait.first * 1e3:10.0f} {wait.last * 1e3:9.0f}  {wait.step}")
    median = statistics.median(wait.last for wait in waits)
    print(f"{len(waits)} steps, median {median * 1e3:.0f} ms")
    for writes, steps in sorted(Counter(wait.writes for wait in waits).items()):
        print(f"{writes} round trip(s): {steps} steps")
