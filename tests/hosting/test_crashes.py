"""The process dies under load. `TEST_KILLS=100 pytest tests/hosting/test_crashes.py` does more."""

import asyncio
import itertools
import os
import random
import signal

from storage import database
from tests.hosting.checks import assert_consistent, player, recorded
from tests.support.databases import sql
from tests.support.shown import Shown
from tests.wire import Answer, Bot
from tests.wire.process import until

KILLS = int(os.environ.get("TEST_KILLS", "2"))


async def keep_playing(person, exchanges):
    """Change the member's own sheet and, as a GM, everyone's, without pause."""
    while True:
        for command, options in [
            ("risus roll", {"cliche": "Diva", "blood": True}),
            ("character note", {"text": f"note {len(exchanges)}"}),
            ("blood feed", {}),
            ("gm refresh", {"what": "everything"}),
        ]:
            exchanges.append(await person.discord.send(command, person.payload(command, **options)))
            await exchanges[-1].answered.wait()


async def test_a_kill_loses_nothing_that_was_acknowledged(discord, tmp_path, either_url):
    exchanges, unanswered, luck = [], [], random.Random()
    async with Bot(discord, tmp_path, DERRING_DATABASE_URL=either_url) as bot:
        tables = [discord.add_channel() for _ in range(4)]
        seats = zip(range(20), itertools.cycle(tables), strict=False)
        people = [await player(discord, table, name=f"Hero {n}") for n, table in seats]
        first = people[0]
        await first.does("roster pin")
        old_roll = await first.does("roll", dice="4dF")
        for _ in range(KILLS):
            round_began = len(exchanges)
            load = [asyncio.create_task(keep_playing(person, exchanges)) for person in people]
            for exchange in unanswered:  # some were committed, and must not count again
                await discord.deliver(exchange.event)
            await until(lambda: len(exchanges) > round_began + 2 * len(people))  # noqa: B023
            await asyncio.sleep(luck.uniform(0, 0.2))
            await bot.kill()
            for task in load:
                task.cancel()
            unanswered = [each for each in exchanges[round_began:] if each.seconds is None]
            await bot.start()

        assert not (await first.tap(old_roll, "Again")).refused
        await first.does("character rename", name="Survivor")
        await until(lambda: any("Survivor" in Shown(pin) for pin in discord.pins(first.channel)))

    accepted = [each for each in exchanges if each.answered.is_set() and not Answer(each).private]
    told = {
        number
        for (number,) in await sql(either_url, "SELECT interaction FROM journal WHERE public <> ''")
    }
    assert len(accepted) > 5 * KILLS
    assert {int(each.event["id"]) for each in accepted} <= told
    await assert_consistent(either_url)
    assert "Traceback" not in bot.log
    assert discord.calls["PUT applications"] == 1  # the commands never changed
    print(f"{KILLS} kills, {len(accepted)} acknowledged changes")  # noqa: T201


async def stop_while_commands_wait(discord, tmp_path, url, how, *, release_the_lock):
    async with Bot(discord, tmp_path, DERRING_DATABASE_URL=url) as bot:
        ann = await player(discord)
        async with database.opened(url) as other:
            await other.run_sync(database.begin, [ann.channel.guild])
            events = [ann.payload("character note", text=f"note {n}") for n in range(30)]
            waiting = [await discord.send("note", event) for event in events]
            await ann.does("sheet")  # so the bot has read all that came before
            bot.process.send_signal(how)
            await until(lambda: all(each.socket.closed for each in discord.gateway.sessions))
            if release_the_lock:
                await other.exec_driver_sql("ROLLBACK")
            assert await bot.ended() == 0
    assert "Stopped" in bot.log  # by itself, and not by the deadline
    assert "Traceback" not in bot.log
    return waiting


async def test_sigterm_commits_and_answers_what_is_waiting(discord, tmp_path, sqlite_url):
    waiting = await stop_while_commands_wait(
        discord, tmp_path, sqlite_url, signal.SIGTERM, release_the_lock=True
    )
    assert not any(Answer(each).refused for each in waiting)
    assert [await recorded(sqlite_url, each) for each in waiting] == [1] * 30


async def test_stopping_while_the_database_is_stuck_tells_everyone(discord, tmp_path, sqlite_url):
    waiting = await stop_while_commands_wait(
        discord, tmp_path, sqlite_url, signal.SIGINT, release_the_lock=False
    )
    assert all(Answer(each).refused_because("database") for each in waiting)
    assert not any([await recorded(sqlite_url, each) for each in waiting])
