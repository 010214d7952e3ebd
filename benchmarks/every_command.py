"""The CPU cost of every command, control and autocomplete, slowest first.

Fifty tables play a scenario in lockstep, so that the bot's CPU time between two steps belongs to
one command sent by fifty players at once. It includes follow-ups. Edits of the roster and other
live cards come on a timer, so a step is taken from the rounds that had none, where there are any.
"""

import asyncio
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

DEAREST = 12  # steps, in the summary


class Effort(NamedTuple):
    tables: int
    rounds: tuple[float, ...]  # the quiet after a step: it varies, so timed edits fall elsewhere


FULL, QUICK = Effort(50, (0.012, 0.02, 0.03)), Effort(15, (0.008,))


class Step(NamedTuple):
    place: tuple[int, ...]  # the lines of the scenario that it was sent from, outermost first
    label: str


class Cost(NamedTuple):
    micros: float
    crowded: bool  # at least half of the tables sent it at once
    reply_bytes: float
    edits: float  # of live cards, for each player


class Row(NamedTuple):
    usual: Cost
    large: Cost
    step: str


class Lockstep:
    """Holds every table's next step, then lets go of those that are earliest in the scenario."""

    def __init__(self, bot: Bot, effort: Effort) -> None:
        self.bot, self.effort, self.timing, self.quiet = bot, effort, False, effort.rounds[0]
        self.costs: defaultdict[Step, list[Cost]] = defaultdict(list)
        self._held: defaultdict[Step, list[tuple[Json, asyncio.Future[Exchange]]]]
        self._held = defaultdict(list)

    def hold(self, label: str, event: Json) -> asyncio.Future[Exchange]:
        future = asyncio.get_running_loop().create_future()
        self._held[Step(_place(sys._getframe()), label)].append((event, future))
        return future

    async def play(self, scenario: ModuleType, *, large: bool) -> None:
        for quiet in self.effort.rounds:
            self.quiet = quiet
            await self._play_round(scenario, large=large)

    async def _play_round(self, scenario: ModuleType, *, large: bool) -> None:
        discord, parties = self.bot.discord, []
        for _ in range(self.effort.tables):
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
        self.costs[step].append(Cost(micros, len(held) >= self.effort.tables // 2, size, edits))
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


async def floor(effort: Effort) -> float:
    async def prepare(*_: Person, large: bool) -> None:
        pass

    async def play(gm: Person, *_: Person) -> None:
        for _ in range(40):
            await gm.does("roll", dice="4dF")

    async with Discord(keep=5000) as discord, running(discord, "floor") as bot:
        lockstep = Lockstep(bot, effort)
        await lockstep.play(SimpleNamespace(prepare=prepare, play=play), large=False)
    return statistics.median(cost.micros for costs in lockstep.costs.values() for cost in costs)


async def _worst(lockstep: Lockstep, scenario: ModuleType, *, large: bool) -> dict[str, Cost]:
    """For each label, its dearest step in a scenario: the median of the rounds played."""
    await lockstep.play(scenario, large=large)
    found: defaultdict[str, list[Cost]] = defaultdict(list)
    for step, costs in lockstep.costs.items():
        crowded = [cost for cost in costs if cost.crowded] or costs
        alone = [cost for cost in crowded if not cost.edits] or crowded
        found[step.label].append(sorted(alone)[(len(alone) - 1) // 2])
    return {
        label: max(costs, key=lambda cost: (cost.crowded, cost.micros))
        for label, costs in found.items()
    }


async def measure(effort: Effort, name: str) -> list[Row]:
    scenario = import_module(f"{scenarios.__name__}.{name}")
    async with Discord(keep=10_000) as discord, running(discord, "derring") as bot:
        if len(effort.rounds) == 1:  # no median will drop what the bot does only the first time
            await Lockstep(bot, effort._replace(tables=1)).play(scenario, large=False)
        usual = await _worst(Lockstep(bot, effort), scenario, large=False)
        large = await _worst(Lockstep(bot, effort), scenario, large=True)
    return [Row(cost, large.get(label, cost), f"{label} ({name})") for label, cost in usual.items()]


def report(rows: Sequence[Row], floor: float) -> None:
    print(f"Floor: {floor:.0f} µs for a reply.")
    print("* few tables reached it at once; + it includes an edit of a live card")
    print("usual µs  x floor  large µs  x floor   reply bytes  step")
    for usual, large, step in sorted(rows, reverse=True):
        columns = [f"{c.micros:8.0f} {c.micros / floor:8.1f}" for c in (usual, large)]
        sizes = f"{usual.reply_bytes:6.0f} {large.reply_bytes:6.0f}"
        print(*columns, sizes, step + _marks(usual, large), sep="  ")
    for size in ("usual", "large"):
        costs = sorted(((getattr(row, size), row.step) for row in rows), reverse=True)
        ratios = [cost.micros / floor for cost, _ in costs]
        over = ", ".join(f"{sum(ratio > n for ratio in ratios)} over {n}x" for n in (4, 6))
        print(f"\n{size}: {len(ratios)} steps, median {statistics.median(ratios):.1f}x, {over}")
        for cost, step in costs[:DEAREST]:
            print(f"{cost.micros / floor:6.1f}x  {step}{_marks(cost)}")


def _marks(*costs: Cost) -> str:
    few, edited = not all(cost.crowded for cost in costs), any(cost.edits for cost in costs)
    return " *" * few + " +" * edited
