"""The process dies under load. `TEST_KILLS=100 pytest tests/hosting/test_crashes.py` does more."""

import asyncio
import contextlib
import itertools
import os
import random
import signal
import time
from collections import Counter
from functools import partial

from storage import database
from tests.hosting import midway
from tests.hosting.checks import assert_consistent, eventually, player, recorded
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


@contextlib.asynccontextmanager
async def under_load(people, exchanges):
    """Everyone plays. Whatever went unanswered comes again, and must not count twice."""
    discord, began = people[0].discord, len(exchanges)
    for exchange in exchanges[-len(people) * 2 :]:
        if exchange.seconds is None:
            await discord.deliver(exchange.event)
    load = [asyncio.create_task(keep_playing(person, exchanges)) for person in people]
    try:
        await until(lambda: len(exchanges) > began + 2 * len(people))
        yield
    finally:
        for task in load:
            task.cancel()


async def seat(discord, tables, count):
    seats = zip(range(count), itertools.cycle(tables), strict=False)
    return [await player(discord, table, name=f"Hero {n}") for n, table in seats]


async def assert_all_kept(url, exchanges):
    """It gives the number of changes that were acknowledged."""
    accepted = [each for each in exchanges if each.answered.is_set() and not Answer(each).private]
    told = {n for (n,) in await sql(url, "SELECT interaction FROM journal WHERE public <> ''")}
    assert len(accepted) > 5 * KILLS
    assert {int(each.event["id"]) for each in accepted} <= told
    await assert_consistent(url)
    return len(accepted)


async def test_a_kill_loses_nothing_that_was_acknowledged(discord, tmp_path, either_url):
    exchanges = []
    async with Bot(discord, tmp_path, DERRING_DATABASE_URL=either_url) as bot:
        people = await seat(discord, [discord.add_channel() for _ in range(4)], 20)
        first = people[0]
        await first.does("roster pin")
        old_roll = await first.does("roll", dice="4dF")
        for _ in range(KILLS):
            async with under_load(people, exchanges):
                await asyncio.sleep(random.uniform(0, 0.2))
                await bot.kill()
            await bot.start()

        assert not (await first.tap(old_roll, "Again")).refused
        await first.does("character rename", name="Survivor")
        await until(lambda: any("Survivor" in Shown(pin) for pin in discord.pins(first.channel)))

    kept = await assert_all_kept(either_url, exchanges)
    assert "Traceback" not in bot.log
    assert discord.calls["PUT applications"] == 1  # the commands never changed
    print(f"{KILLS} kills, {kept} acknowledged changes")  # noqa: T201


async def test_a_kill_repeats_no_timer_and_stops_no_erasure(discord, tmp_path, either_url):
    url, exchanges, leavers, asked, caught = either_url, [], [], [], Counter()
    async with Bot(discord, tmp_path, DERRING_DATABASE_URL=url) as bot:
        tables = [discord.add_channel() for _ in range(4)]
        people = await seat(discord, tables, 8)
        absent = [await player(discord, table, name="Sleeper") for table in tables]
        await midway.hurry_reminders(url, absent)
        while len(leavers) < KILLS or not (caught["erasure"] and caught["reminder"]):
            assert len(leavers) < KILLS + 30, f"the kills keep missing: {caught}"
            leavers.append(leaver := await midway.member_with_a_past(discord, tables[0]))
            asked += [await midway.ask(each, len(asked) + n) for n, each in enumerate(absent)]
            due = int(time.time()) + 1
            confirmation = await leaver.does("data forget")
            async with under_load(people, exchanges):
                await until(lambda: time.time() > due)  # noqa: B023
                # Its first step wakes the loop that fires every timer.
                assert "is erased" in await leaver.tap(confirmation, "Erase for good")
                await asyncio.sleep(random.uniform(0, 0.3) * (len(leavers) % 2))
                await bot.kill()
            caught.update(await midway.unfinished(url))
            await bot.start()
        asked.append(await midway.ask(absent[0], len(asked)))  # no kill can lose this one's cards
        await eventually(partial(midway.all_done, url, asked))
        await midway.assert_no_trace(url, leavers)  # before a clean stop can tidy the files

    reminded = midway.count_cards(discord, tables, "Still waiting")
    assert reminded[asked[-1]] == 1
    assert set(reminded.values()) <= {1}
    assert set(midway.count_cards(discord, tables, "Skipped").values()) <= {1}
    assert await midway.logged_skips(url) == Counter(asked)
    kept = await assert_all_kept(url, exchanges)
    assert "Traceback" not in bot.log
    figures = f"{kept} acknowledged changes, {len(reminded)} of {len(asked)} reminders posted"
    print(f"{len(leavers)} kills, during {dict(caught)}; {figures}")  # noqa: T201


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
