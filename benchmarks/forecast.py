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
from bot.engine.core.tables import Caller
from bot.engine.pipeline.dispatch import Engine
from bot.engine.play.forecasts import ShowForecast
from bot.features.dice.actions import RollDice
from bot.games.agents import actions as agents
from bot.games.risus import actions
from bot.games.sparks.actions.combat import CreateFoes
from bot.games.sparks.actions.creation import CreateSpark
from rules.dice.source import FairDice
from storage.store import Store

_INTERACTIONS = itertools.count(10**18)


def _agents(party: int, foes: int) -> list[Action]:
    made = [
        agents.CreateAgent(name=f"Agent {n}", origin="Trained", ability="Combat")
        for n in range(party)
    ]
    return [*made, agents.CreateFoes(name="Goon", hd=1, count=foes)]


def _risus(party: int, foes: int) -> list[Action]:
    cliches = "Viking (4), Gambler (3), Poet (2), Cook (1)"
    return [
        *(actions.CreateCharacter(name=f"Hero {n}", cliches=cliches) for n in range(party)),
        *(actions.CreateNpc(name=f"Goon {n}", cliches="Thug (3)") for n in range(foes)),
    ]


def _sparks(party: int, foes: int) -> list[Action]:
    made = [CreateSpark(name=f"Spark {n}", quick=True) for n in range(party)]
    return [*made, CreateFoes(name="Goon", dice=4, count=foes)]


GAMES = {"Agents of OS": _agents, "Risus": _risus, "Sparks": _sparks}
SIZES = ((4, 6), (10, 30))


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
        for server, (game, (party, foes)) in enumerate(itertools.product(GAMES, SIZES), 2):
            figures = await _measure(engine, server, GAMES[game](party, foes))
            print(f"{game}, {party} against {foes}: {figures}")
        await store.close()


if __name__ == "__main__":
    uvloop.run(main())
