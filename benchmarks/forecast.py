"""A forecast's CPU time, and how long another server's roll waits meanwhile.

It drives the engine on a real database, without Discord: `python -m benchmarks forecast`.
"""

import asyncio
import itertools
import os
import tempfile
import time

import uvloop

import bot.app.registry  # noqa: F401 - registers the games
from bot.cards.card import Action
from bot.engine.dispatch import Engine
from bot.engine.forecasts import ShowForecast
from bot.engine.tables import Caller
from bot.features.dice.actions import RollDice
from bot.games.agents import actions as agents
from rules.dice.source import FairDice
from storage.store import Store

_INTERACTIONS = itertools.count(10**18)


def _agents(number: int) -> list[Action]:
    return [
        agents.CreateAgent(name=f"Agent {place}", origin="Trained", ability="Combat")
        for place in range(number)
    ]


FIGHTS: dict[str, list[Action]] = {
    "Agents, 4 against 6": [*_agents(4), agents.CreateFoes(name="Goon", hd=1, count=6)],
    "Agents, 10 against 30": [*_agents(10), agents.CreateFoes(name="Goon", hd=1, count=30)],
}


async def _measure(engine: Engine, server: int, making: list[Action]) -> str:
    async def run(action: Action, guild: int = server) -> None:
        caller = Caller(next(_INTERACTIONS), guild, guild, guild, manages_channel=True)
        await engine.run(caller, action)

    for action in making:
        await run(action)
    began = time.process_time()
    await run(ShowForecast())
    cpu, waits = time.process_time() - began, []
    working = asyncio.create_task(run(ShowForecast()))
    while not working.done():
        began = time.perf_counter()
        await run(RollDice(dice="4dF"), guild=1)
        waits.append(time.perf_counter() - began)
    return f"{cpu:.2f} s of CPU; the slowest of {len(waits)} rolls took {max(waits) * 1000:.0f} ms"


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(f"sqlite+aiosqlite:///{folder}/forecast.db")
        await store.open()
        engine = Engine(store, FairDice(os.urandom))
        for server, (name, making) in enumerate(FIGHTS.items(), 2):
            print(f"{name}: {await _measure(engine, server, making)}")
        await store.close()


if __name__ == "__main__":
    uvloop.run(main())
