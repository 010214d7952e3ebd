"""The CPU cost of every command, control and autocomplete, slowest first.

Fifty tables play a scenario in lockstep, so that the bot's CPU time between two steps belongs to
one command sent by fifty players at once. It includes follow-ups. Edits of the roster and other
live cards come on a timer, so a step is taken from the rounds that had none, where there are any.
"""

import asyncio
import pkgutil
import statistics
import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from types import FrameType, ModuleType, SimpleNamespace
from typing import NamedTuple

import orjson

from benchmarks.rig import at_rest, cpu_seconds, running
from tests import scenarios
from tests.wire import Bot, Discord, Exchange, Json, Person

TABLES = 50
QUIET_SECONDS = (0.012, 0.02, 0.03)  # one for each round, so that timed edits fall on other steps


class Step(NamedTuple):
    place: tuple[int, ...]  # the lines of the scenario that it was sent from, outermost first
    label: str


class Cost(NamedTuple):
    micros: float
    players: int
    reply_bytes: float
    edits: float  # of live cards, for each player


class Lockstep:
    """Holds every table's next step, then lets go of those that are earliest in the scenario."""

    def __init__(self, bot: Bot) -> None:
        self.bot, self.timing, self.quiet = bot, False, QUIET_SECONDS[0]
        self.costs: defaultdict[Step, list[Cost]] = defaultdict(list)
        self._held: defaultdict[Step, list[tuple[Json, asyncio.Future[Exchange]]]]
        self._held = defaultdict(list)

    def hold(self, label: str, event: Json) -> asyncio.Future[Exchange]:
        future = asyncio.get_running_loop().create_future()
        self._held[Step(_place(sys._getframe()), label)].append((event, future))
        return future

    async def play(self, scenario: ModuleType, *, large: bool) -> None:
        discord, parties = self.bot.discord, []
        for _ in range(TABLES):
            channel = discord.add_channel()
            await discord.invite_bot(channel)
            parties.append([Player(self, Person(discord, channel, gm=not n)) for n in range(3)])
        self.timing = False
        await asyncio.gather(*(scenario.prepare(*party, large=large) for party in parties))
        self.timing = True
        await at_rest(self.bot, self.quiet)
        tables = [asyncio.create_task(scenario.play(*party)) for party in parties]
        while playing := sum(not table.done() for table in tables):
            if sum(map(len, self._held.values())) < playing:
                await asyncio.sleep(0)
            else:
                await self._release(min(self._held))
        await asyncio.gather(*tables)

    async def _release(self, step: Step) -> None:
        held, before = self._held.pop(step), cpu_seconds(self.bot)
        calls = self.bot.discord.calls
        calls["PATCH channels"] = 0
        sent = [self.bot.discord.interact(step.label, event) for event, _ in held]
        exchanges = await asyncio.gather(*sent)
        await at_rest(self.bot, self.quiet)
        micros = (cpu_seconds(self.bot) - before) / len(held) * 1e6
        size, edits = statistics.mean(map(_size, exchanges)), calls["PATCH channels"] / len(held)
        self.costs[step].append(Cost(micros, len(held), size, edits))
        for (_, future), exchange in zip(held, exchanges, strict=True):
            future.set_result(exchange)


class Player(Person):
    def __init__(self, lockstep: Lockstep, person: Person) -> None:
        vars(self).update(vars(person), lockstep=lockstep, linger=0.05)

    async def send(self, label: str, event: Json) -> Exchange:
        if self.lockstep.timing:
            return await self.lockstep.hold(label, event)
        return await super().send(label, event)


def _place(frame: FrameType | None) -> tuple[int, ...]:
    lines = []
    while frame:
        if frame.f_globals["__name__"].startswith(scenarios.__name__):
            lines.append(frame.f_lineno)
        frame = frame.f_back
    return tuple(reversed(lines))


def _size(exchange: Exchange) -> int:
    parts = [message.components for message in exchange.messages]
    files = sum(len(file) for message in exchange.messages for file in message.files.values())
    return len(orjson.dumps([parts, exchange.choices, exchange.form])) + files


async def _floor() -> float:
    async def prepare(*_: Person, large: bool) -> None:
        pass

    async def play(gm: Person, *_: Person) -> None:
        for _ in range(40):
            await gm.does("roll", dice="4dF")

    async with Discord(keep=5000) as discord, running(discord, "floor") as bot:
        lockstep = Lockstep(bot)
        await lockstep.play(SimpleNamespace(prepare=prepare, play=play), large=False)
    return statistics.median(cost.micros for costs in lockstep.costs.values() for cost in costs)


async def _worst(name: str, *, large: bool) -> dict[str, Cost]:
    """For each label, its dearest step in a scenario: the median of the rounds played."""
    async with Discord(keep=50_000) as discord, running(discord, "derring") as bot:
        lockstep = Lockstep(bot)
        for quiet in QUIET_SECONDS:
            lockstep.quiet = quiet
            await lockstep.play(import_module(f"{scenarios.__name__}.{name}"), large=large)
    found: defaultdict[str, list[Cost]] = defaultdict(list)
    for step, costs in lockstep.costs.items():
        crowded = [cost for cost in costs if cost.players >= TABLES // 2] or costs
        alone = [cost for cost in crowded if not cost.edits] or crowded
        found[step.label].append(sorted(alone)[(len(alone) - 1) // 2])
    return {
        label: max(costs, key=lambda cost: (cost.players >= TABLES // 2, cost.micros))
        for label, costs in found.items()
    }


async def main(names: Sequence[str]) -> None:
    floor, rows = await _floor(), []
    for name in names or [module.name for module in pkgutil.iter_modules(scenarios.__path__)]:
        usual, large = await _worst(name, large=False), await _worst(name, large=True)
        rows += [(cost, large.get(label, cost), name, label) for label, cost in usual.items()]
    print(f"\nFloor: {floor:.0f} µs for a reply.")
    print("* few tables reached it at once; + it includes an edit of a live card")
    print("usual µs  x floor  large µs  x floor   reply bytes  step")
    for usual_cost, large_cost, name, label in sorted(rows, reverse=True):
        columns = [f"{c.micros:8.0f} {c.micros / floor:8.1f}" for c in (usual_cost, large_cost)]
        sizes = f"{usual_cost.reply_bytes:6.0f} {large_cost.reply_bytes:6.0f}"
        few = "*" * (min(usual_cost.players, large_cost.players) < TABLES // 2)
        edited = "+" * bool(usual_cost.edits or large_cost.edits)
        print(*columns, sizes, f"{label}{few}{edited} ({name})", sep="  ")
    for size, index in (("usual", 0), ("large", 1)):
        ratios = [row[index].micros / floor for row in rows]
        print(
            f"{size}: {len(ratios)} steps, median {statistics.median(ratios):.1f}x,"
            f" {sum(ratio > 4 for ratio in ratios)} over 4x"
        )
