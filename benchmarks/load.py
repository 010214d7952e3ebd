"""Sustained load: each player sends a command as soon as the last was answered."""

import asyncio
import contextlib
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from benchmarks.rig import COMMANDS, cpu_seconds, megabytes, running
from tests.wire import Answer, Bot, Discord, Person

SECONDS, QUICK_SECONDS = 5, 2
CLICHES = "Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)"

Work = Callable[[Person, int], Awaitable[Answer]]


def roll(player: Person, number: int) -> Awaitable[Answer]:
    return player.does("roll", dice=("4dF+1", "2d20kh1", f"3d6+{number % 97}")[number % 3])


def spend_and_feed(player: Person, number: int) -> Awaitable[Answer]:
    if number % 2:
        return player.does("blood feed")
    return player.does("risus roll", cliche="Fence", target=10, blood=True)


@dataclass
class Figures:
    micros: float
    per_second: float
    p99: float
    slowest: float
    commands: int

    def __str__(self) -> str:
        return (
            f"{self.micros:6.0f} µs {self.per_second:6.0f}/s"
            f"  p99 {self.p99 * 1e3:6.1f} ms  slowest {self.slowest * 1e3:6.1f} ms"
        )


async def seat(discord: Discord, number: int) -> list[Person]:
    """Players with a vampire each, five to a table, and each table in a server of its own."""
    players = []
    for place in range(number):
        if place % 5 == 0:
            channel = discord.add_channel(shard=place // 5 % discord.gateway.shards)
            await discord.invite_bot(channel)
        players.append(Person(discord, channel))
        await players[-1].does("risus create", name=f"V{place}", cliches=CLICHES, clan="Brujah")
    return players


async def measure(bots: Sequence[Bot], players: list[Person], work: Work, span: float) -> Figures:
    waits: list[float] = []

    async def play(player: Person) -> None:
        number = 0
        while number % 2 or time.perf_counter() < began + span:
            sent = time.perf_counter()
            await work(player, number)
            waits.append(time.perf_counter() - sent)
            number += 1

    cpu, began = sum(map(cpu_seconds, bots)), time.perf_counter()
    await asyncio.gather(*map(play, players))
    return Figures(
        (sum(map(cpu_seconds, bots)) - cpu) / len(waits) * 1e6,
        len(waits) / (time.perf_counter() - began),
        statistics.quantiles(waits, n=100)[-1],
        max(waits),
        len(waits),
    )


async def warmed(
    bots: Sequence[Bot], players: list[Person], work: Work, span: float = SECONDS
) -> Figures:
    await measure(bots, players, work, 0.5)
    return await measure(bots, players, work, span)


async def against_yardsticks(*, quick: bool) -> None:
    span = QUICK_SECONDS if quick else SECONDS
    for number in (1, 50) if quick else (1, 50, 500):
        print(f"\n{number} at once")
        floor = {}
        for name in ("floor", "derring") if quick else COMMANDS:
            if (name, number) == ("conventional", 500):  # it misses Discord's deadline
                continue
            async with Discord(keep=5000) as discord, running(discord, name) as bot:
                players = await seat(discord, number)
                for work in (roll, spend_and_feed):
                    figures = await warmed([bot], players, work, span)
                    ratio = figures.micros / floor.setdefault(work, figures.micros)
                    print(f"{name:13} {work.__name__:15} {ratio:4.2f}x {figures}")


async def memory(commands: int = 500_000) -> None:
    async with Discord(keep=5000) as discord, running(discord, "derring") as bot:
        print(f"\nMemory at start: {megabytes(bot):.0f} MB")
        players, done = await seat(discord, 50), 0
        while done < commands:
            for work in (roll, spend_and_feed):
                done += (await measure([bot], players, work, 15)).commands
            print(f"after {done:9,} commands: {megabytes(bot):.1f} MB")


async def postgresql(url: str) -> None:
    for processes in (1, 2):
        async with (
            Discord(shards=processes, keep=5000) as discord,
            contextlib.AsyncExitStack() as up,
        ):
            shared = {"DERRING_DATABASE_URL": url, "DERRING_SHARD_COUNT": str(processes)}
            bots = [
                await up.enter_async_context(
                    running(discord, "derring", DERRING_SHARD_IDS=str(shard), **shared)
                )
                for shard in range(processes)
            ]
            figures = await warmed(bots, await seat(discord, 50), spend_and_feed)
            print(f"PostgreSQL, {processes} process(es), 50 at once: {figures}")
