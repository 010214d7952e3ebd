"""Whatever one member sends, another server's /roll waits under 250 ms, in under 250 MB.

One member sends their whole default burst of one thing at once, while someone in another server
rolls without pause. The things are the worst inputs known, and then every step of every scenario
at a large table. The exit status is 1 if any goes over a limit.
"""

import asyncio
import io
import time
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import NamedTuple

from PIL import Image

from benchmarks.rig import cpu_seconds, peak_megabytes, running
from bot.app.settings import Settings
from tests import scenarios
from tests.wire import Bot, Discord, Exchange, Json, Person
from tests.wire.things import new_id

MOST_WAIT, MOST_MEGABYTES = 0.25, 250
BURST = Settings.model_fields["commands_per_minute"].default // 2
SECONDS = 4  # for each thing at most; a burst of slow work takes longer, at the same pace
SHOWN = 20

_MEGABYTE = 1 << 20


class Result(NamedTuple):
    wait: float
    busy: (
        float  # the most CPU time that the bot spent in a wait, which a busy machine hardly alters
    )
    megabytes: float
    what: str


class Recorded(Person):
    """Keeps the last event of each kind that it sends."""

    sent: dict[str, Json]

    async def send(self, label: str, event: Json) -> Exchange:
        self.sent[label] = event
        return await super().send(label, event)


def worst_inputs(member: Person) -> Iterator[tuple[str, Json]]:
    for dice in ("20x 500d100", "10000d6!", "10000d1000000kh5000", "+".join(["d6"] * 165)):
        yield f"/roll {dice[:20]}", member.payload("roll", dice=dice)
    for dice in ("100d100", "300d100", "60d20kh30", "20d20!kh10", "d1000*d1000", "200d10t8f1"):
        yield f"/odds {dice}", member.payload("odds", dice=dice)
    files = {
        "empty objects": b'{"sheet":{"cliches":[' + b"{}," * 349_000 + b"{}]}}",
        "nesting": b"[" * _MEGABYTE,
        "one string": b'{"name":"' + "é".encode() * (_MEGABYTE // 2 - 9) + b'"}',
    }
    for what, content in files.items():
        yield f"an import of {what}", member.payload("character import", file=("a.json", content))
    for what, picture in _pictures():
        yield f"a portrait: {what}", member.payload("character portrait", image=(what, picture))


def _pictures() -> Iterator[tuple[str, bytes]]:
    """Plain ones, whose files are tiny however many pixels they hold."""
    for kind, mode in (("png", "RGBA"), ("jpeg", "RGB"), ("webp", "RGBA")):
        for side in (2000, 2800, 3500, 4000, 5000, 7000):
            file = io.BytesIO()
            Image.new(mode, (side, side)).save(file, kind, progressive=True, method=0)
            yield f"{side}.{kind}", file.getvalue()


async def flood(bot: Bot, neighbour: Person, what: str, event: Json) -> Result:
    discord, began = bot.discord, time.perf_counter()
    peak_megabytes(bot)
    copies = [event | {"id": str(n), "token": f"t{n}"} for n in (new_id() for _ in range(BURST))]
    sent, wait, busy = [await discord.send(what, copy) for copy in copies], 0.0, 0.0
    finished = False
    while not finished and (not wait or time.perf_counter() - began < SECONDS):
        asked, cpu = time.perf_counter(), cpu_seconds(bot)
        await neighbour.does("roll", dice="4dF")
        wait, busy = max(wait, time.perf_counter() - asked), max(busy, cpu_seconds(bot) - cpu)
        await asyncio.sleep(0.01)
        finished = all(exchange.answered.is_set() for exchange in sent)
    result = Result(wait, busy, peak_megabytes(bot), what)
    if not finished:
        await bot.kill()
        await bot.start()
    return result


async def measure(name: str) -> list[Result]:
    async with Discord(keep=50_000) as discord, running(discord, "derring") as bot:
        discord.api.deadline = 30
        channel, events = discord.add_channel(), dict[str, Json]()
        party = [Recorded(discord, channel, gm=not seat, linger=0.05) for seat in range(3)]
        for member in party:
            member.sent = events
        if name == "inputs":
            await party[0].does("agent create", name="Rook")
            events = dict(worst_inputs(party[0]))
        else:
            scenario = import_module(f"{scenarios.__name__}.{name}")
            await scenario.prepare(*party, large=True)
            events.clear()
            await scenario.play(*party)
        neighbour = Person(discord, discord.add_channel())
        return [await flood(bot, neighbour, what, e) for what, e in list(events.items())]


def report(results: Sequence[Result]) -> list[str]:
    """Print the worst, and return a line for each that went over a limit."""
    over = [each for each in results if each.wait > MOST_WAIT or each.megabytes > MOST_MEGABYTES]
    largest = max(results, key=lambda each: each.megabytes)
    print(f"A neighbour's longest wait, during {BURST} at once of each of {len(results)} things")
    for each in dict.fromkeys([*sorted(results, reverse=True)[:SHOWN], *over, largest]):
        times = f"{each.wait * 1000:6.0f} ms ({each.busy * 1000:4.0f} of CPU)"
        print(f"{times} {each.megabytes:5.0f} MB  {each.what}")
    limits = f"{MOST_WAIT * 1000:.0f} ms or {MOST_MEGABYTES} MB"
    return [f"neighbours: {each.what} went over {limits}" for each in over]
