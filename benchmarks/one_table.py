"""What play at one table costs: the disk for each command, and a sheet with much on it."""

import asyncio
import contextlib
import sqlite3
import statistics

from benchmarks.load import seat, spend_and_feed
from benchmarks.rig import at_rest, cpu_seconds, running
from tests.wire import Bot, Discord, Person

PLAYERS, COMMANDS = 4, 20_000
ITEMS, CONDITIONS, ROLLS = 200, 20, 250


def _bytes_in_use(bot: Bot) -> int:
    with contextlib.closing(sqlite3.connect(bot.folder / "derring.db")) as database:
        return database.execute("""
            SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size
        """).fetchone()[0]


async def bytes_for_a_command() -> None:
    async def play(player: Person) -> None:
        for number in range(COMMANDS // PLAYERS):
            await spend_and_feed(player, number)

    async with Discord(keep=5000) as discord, running(discord, "derring") as bot:
        players = await seat(discord, PLAYERS)
        before = _bytes_in_use(bot)
        await asyncio.gather(*map(play, players))
        print(f"A command adds {(_bytes_in_use(bot) - before) / COMMANDS:.0f} bytes")


async def laden_sheet() -> None:
    async with Discord(keep=5000) as discord, running(discord, "derring") as bot:
        bare, laden = await seat(discord, 2)
        for number in range(ITEMS):
            await laden.does("item add", name=f"Trinket {number}", description="It glitters")
        for number in range(CONDITIONS):
            await laden.does(
                "condition", name=f"Ailment {number}", modifier=("-1", "+1")[number % 2]
            )
        costs: dict[Person, list[float]] = {bare: [], laden: []}
        for _ in range(ROLLS):
            for player, spent in costs.items():
                before = cpu_seconds(bot)
                await spend_and_feed(player, 0)
                await at_rest(bot, 0.002)
                spent.append(cpu_seconds(bot) - before)
                await spend_and_feed(player, 1)
                await at_rest(bot, 0.002)
    light, heavy = (statistics.median(spent) * 1e6 for spent in costs.values())
    print(f"A blood roll: {light:.0f} µs bare, and {heavy:.0f} µs ({heavy / light:.2f}x)")
    print(f"with {ITEMS} items and {CONDITIONS} conditions that each modify it")
