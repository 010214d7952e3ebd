"""Whether any command, control or autocomplete costs more once a table has a long history.

Each scenario is played by one large table with a new log, and by one with ten years of it.
"""

import contextlib
import sqlite3
import statistics
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from benchmarks.rig import at_rest, cpu_seconds, running
from tests import scenarios
from tests.wire import Bot, Discord, Exchange, Json, Person

ENTRIES = 200_000  # 400 a week, for ten years
ROUNDS = 3
SHOWN = 12

Costs = dict[str, float]  # in seconds of CPU, by label
Row = tuple[float, float, float, str]  # their ratio, the costs with no log and a long one, the step


class Metered(Person):
    """Adds the bot's CPU time for each step, follow-ups and all, to `costs`."""

    bot: Bot
    costs: defaultdict[str, list[float]] | None = None

    async def send(self, label: str, event: Json) -> Exchange:
        before = cpu_seconds(self.bot)
        exchange = await super().send(label, event)
        if self.costs is not None:
            await at_rest(self.bot, 0.01)
            self.costs[label].append(cpu_seconds(self.bot) - before)
        return exchange


def _lengthen(path: Path, party: Sequence[Person]) -> None:
    """Give their table its history: entries by each of them in turn, about its first characters."""
    guild, channel = party[0].channel.guild, party[0].channel.id
    actors = " ".join(f"WHEN {seat} THEN {member.id}" for seat, member in enumerate(party))
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(f"""
            BEGIN IMMEDIATE;
            CREATE TEMP TABLE last AS SELECT coalesce(max(number), 0) AS n FROM journal;
            CREATE TEMP TABLE heroes AS SELECT key FROM documents
            WHERE guild = {guild} AND kind = 'character' ORDER BY key LIMIT 5;
            WITH RECURSIVE up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up WHERE i < {ENTRIES})
            INSERT INTO journal (guild, interaction, at, actor, table_id, channel, public, hidden,
                                 rolled, undone)
            SELECT {guild}, n + i, 1500000000 + i, CASE i % {len(party)} {actors} END, {channel},
                   {channel}, 'Fence against 10: success' || char(10) || '4 2 6 = 12', '', 1, 0
            FROM up, last;
            INSERT INTO links SELECT guild, key, number, 0
            FROM journal JOIN heroes ON heroes.rowid = number % 5 + 1, last WHERE number > n;
            COMMIT;
            PRAGMA wal_checkpoint(TRUNCATE);
        """)


async def _costs(name: str, *, long: bool) -> Costs:
    """The dearest step of each label, in the round where that was least."""
    scenario, rounds = import_module(f"{scenarios.__name__}.{name}"), list[Costs]()
    async with Discord(keep=50_000) as discord, running(discord, "derring") as bot:
        for _ in range(ROUNDS):
            channel, costs = discord.add_channel(), defaultdict[str, list[float]](list)
            await discord.invite_bot(channel)
            party = [Metered(discord, channel, gm=not seat) for seat in range(3)]
            for member in party:
                member.bot = bot
            await scenario.prepare(*party, large=True)
            if long:
                _lengthen(bot.folder / "derring.db", party)
            for member in party:
                member.costs = costs
            await scenario.play(*party)
            rounds.append({label: max(each) for label, each in costs.items()})
    labels = set.intersection(*map(set, rounds))
    return {label: min(each[label] for each in rounds) for label in labels}


async def measure(name: str) -> list[Row]:
    new, long = await _costs(name, long=False), await _costs(name, long=True)
    return [
        (long[label] / cost, cost, long[label], f"{label} ({name})")
        for label, cost in new.items()
        if label in long
    ]


def report(rows: Sequence[Row]) -> None:
    print(f"With {ENTRIES:,} entries in the log, against none")
    for ratio, cost, long_cost, step in sorted(rows, reverse=True)[:SHOWN]:
        print(f"{ratio:8.1f}x {cost * 1e3:7.1f} ms {long_cost * 1e3:8.1f} ms  {step}")
    print(f"{len(rows)} steps, median {statistics.median(row[0] for row in rows):.2f}x")
