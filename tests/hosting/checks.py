"""What the hosting tests do at a table, and look for from outside the process."""

import asyncio

import aiohttp
import orjson

from storage.address import file_of
from storage.admin import files
from storage.changes import unpack
from tests.support.databases import sql
from tests.wire import Person

CLICHES = "Diva (4), Fence (3), Cook (3)"


async def player(discord, channel=None, *, name="Vesna"):
    """A member with a vampire, who is also a GM."""
    person = Person(discord, channel or discord.add_channel(), gm=True)
    await person.does("risus create", name=name, cliches=CLICHES, clan="Brujah")
    return person


async def eventually(check):
    async with asyncio.timeout(60):
        while not await check():  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(0.05)


async def get(port, path, host="127.0.0.1"):
    async with aiohttp.request("GET", f"http://{host}:{port}{path}") as response:
        return response.status, await response.text()


async def metric(host, name):
    lines = (await get(host.port, "/metrics"))[1].splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


async def commands_ended(host, outcome):
    lines = (await get(host.port, "/metrics"))[1].splitlines()
    counts = [line for line in lines if line.startswith("derring_commands_total")]
    return sum(float(line.split()[-1]) for line in counts if f'outcome="{outcome}"' in line)


async def recorded(url, exchange):
    """How many journal entries tell of an interaction."""
    query = "SELECT count(*) FROM journal WHERE interaction = :id AND public <> ''"
    return (await sql(url, query, id=int(exchange.event["id"])))[0][0]


async def assert_consistent(url):
    """Every change began from the one before it, and the last one is what is stored.

    A lost update, a change without its entry, and an entry without its change each break a chain.
    """
    if file := file_of(url):
        files.check(file)
    stamps = {}
    kept = "SELECT c.guild, interaction, copies FROM changes c JOIN journal ON entry = number"
    for guild, interaction, copies in await sql(url, f"{kept} ORDER BY number"):
        for old in unpack(copies):  # a chain's start may have been pruned
            assert old.stamp == stamps.get((guild, old.key), old.stamp), orjson.dumps(tuple(old))
            stamps[guild, old.key] = interaction
    rows = await sql(url, "SELECT guild, key, stamp FROM documents WHERE stamp <> 0")
    stored = {(guild, key): stamp for guild, key, stamp in rows}
    assert stamps.items() <= stored.items()
    logged = {interaction for (interaction,) in await sql(url, "SELECT interaction FROM journal")}
    assert logged >= set(stored.values())
