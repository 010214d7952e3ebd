"""Several processes on one database."""

import asyncio
import itertools

from storage import departures
from storage.store import Store
from tests.hosting.checks import assert_consistent, eventually, player, recorded
from tests.support import postgres
from tests.support.databases import needs_postgres, sql
from tests.support.shown import Shown
from tests.wire import Answer, Bot, Discord, Fault
from tests.wire.process import until


async def test_two_processes_share_the_shards(tmp_path, postgres_url):
    async with Discord(shards=2) as discord:
        tables = [discord.add_channel(shard=shard) for shard in (0, 1)]
        shared = {"DERRING_DATABASE_URL": postgres_url, "DERRING_SHARD_COUNT": "2"}
        zero, one = (Bot(discord, tmp_path, DERRING_SHARD_IDS=n, **shared) for n in "01")
        async with one:  # before any command exists
            assert not discord.api.application.commands
            async with zero:
                people = [await player(discord, table) for table in tables]

                async def commands_are_clickable():
                    mention = (
                        f"</character import:{discord.api.application.commands['character']['id']}>"
                    )
                    return mention in (await people[1].does("character export")).markdown

                await eventually(commands_are_clickable)
                discord.faults.append(Fault("PATCH channels/*", status=403, times=2))
                for person in people:
                    await person.does("roster pin")
                    await until(lambda: discord.pins(person.channel))  # noqa: B023
                    await person.does("character rename", name="Morwen")
                await until(lambda: not discord.faults[0].times)
        async with one:
            await until(lambda: "Morwen" in Shown(discord.pins(tables[1])[0]))
        assert "Morwen" not in Shown(discord.pins(tables[0])[0])
        assert discord.calls["PUT applications"] == 1
        assert "Traceback" not in zero.log + one.log


async def test_two_processes_on_one_shard_lose_no_update_and_double_none(
    discord, tmp_path, either_url
):
    bots = [Bot(discord, tmp_path, DERRING_DATABASE_URL=either_url) for _ in range(2)]
    try:
        await asyncio.gather(*(bot.start() for bot in bots))  # so both try to migrate
        ann = await player(discord)
        await ann.does("character edit", field="blood", value="4")
        ways = itertools.cycle([slice(0, 1), slice(1, 2), slice(0, 2)])  # to either, or to both
        discord.gateway.choose = lambda sessions: sessions[next(ways)]
        rolls = [ann.slash("risus roll", cliche="Diva", blood=True) for _ in range(20)]
        notes = [ann.does("character note", text=f"note {n}") for n in range(40)]
        answers = await asyncio.gather(*rolls, *notes)
    finally:
        await asyncio.gather(*(bot.stop() for bot in bots))
    assert sum(not answer.refused for answer in answers[:20]) == 4
    assert len([m for m in discord.history(ann.channel) if "note " in Shown(m)]) == 40
    await assert_consistent(either_url)
    assert not any("Traceback" in bot.log for bot in bots)


async def test_two_processes_that_both_post_a_roster_leave_one(discord, tmp_path, sqlite_url):
    old, new = (Bot(discord, tmp_path, DERRING_DATABASE_URL=sqlite_url) for _ in range(2))
    async with old, new:
        ann = await player(discord)
        slow = Fault("POST channels/*", delay=1, times=2)
        discord.faults.append(slow)
        for process in (slice(0, 1), slice(1, 2)):
            discord.gateway.choose = lambda sessions, process=process: sessions[process]
            await ann.does("roster pin")
        await until(lambda: discord.calls["DELETE channels"] and discord.pins(ann.channel))
    rosters = [message for message in discord.history(ann.channel) if "party" in Shown(message)]
    assert rosters == discord.pins(ann.channel)
    assert len(rosters) == 1


@needs_postgres
async def test_service_resumes_by_itself_after_postgresql_crashes(discord, tmp_path):
    with postgres.running() as server:
        async with Bot(discord, tmp_path, DERRING_DATABASE_URL=server.url) as bot:
            ann, sent = await player(discord), []
            crash = asyncio.create_task(asyncio.to_thread(server.stop, "immediate"))
            while not crash.done():
                sent.append(
                    await discord.send("", ann.payload("character note", text=f"{len(sent)}"))
                )
                await asyncio.sleep(0.002)
            await ann.fails("sheet", because="database")
            await asyncio.to_thread(server.start)
            await until(lambda: all(each.answered.is_set() for each in sent))
            await ann.does("character note", text="after the crash")
        for exchange in sent:
            assert await recorded(server.url, exchange) == (not Answer(exchange).refused)
        await assert_consistent(server.url)
    assert postgres.PASSWORD not in bot.log
    assert "Traceback" not in bot.log


async def test_servers_that_leave_are_noted_and_nothing_is_erased(tmp_path, sqlite_url):
    async def gone_are(*tables):
        async def noted():
            _known, gone = await Store(sqlite_url).query(departures.census)
            return gone == {table.guild for table in tables}

        await eventually(noted)

    async with Discord(shards=2) as discord:
        stays, leaves, leaves_unseen, returns_unseen = tables = [
            discord.add_channel(shard=n % 2) for n in range(4)
        ]
        async with Bot(discord, tmp_path) as bot:
            for table in tables:
                await player(discord, table)
            for table in (stays, leaves, returns_unseen):
                await discord.remove_bot(table.guild)
            await gone_are(stays, leaves, returns_unseen)
            await discord.invite_bot(stays)
            await gone_are(leaves, returns_unseen)
        await discord.remove_bot(leaves_unseen.guild)
        await discord.invite_bot(returns_unseen)
        discord.api.application.commands.pop("roll")
        async with bot:
            await gone_are(leaves, leaves_unseen)
    assert await sql(sqlite_url, "SELECT count(*) FROM documents WHERE name = 'vesna'") == [(4,)]
    assert "roll" in discord.api.application.commands  # Discord lacked it, so it was synced again
