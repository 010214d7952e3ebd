import asyncio
import logging

import pytest

from bot.cards.card import Card
from bot.discord_io import posting
from bot.engine.core import timers
from bot.engine.core.actions import action
from bot.engine.core.handlers import handles
from bot.engine.pipeline import chores
from bot.engine.pipeline.dispatch import Engine
from rules.refusal import Refusal
from storage.store import Store
from tests.support.databases import sql
from tests.support.table import directly, vampire


@action("test.alarm.set")
class SetAlarm:
    after: int | None
    says: str = "Wake up"


@action("test.alarm.ring")
class Ring:
    says: str


@handles(SetAlarm)
def set_alarm(context, asked):
    if asked.after is None:
        timers.cancel(context, "alarm")
    else:
        timers.schedule(context, "alarm", Ring(says=asked.says), at=context.now + asked.after)
    return Card("Set", private=True)


@handles(Ring)
def ring(context, asked):
    if asked.says == "refuse":
        raise Refusal("Not now.")
    if asked.says == "fail":
        raise LookupError
    if asked.says == "roll":
        context.roll(1, 6)
        return Card("A day passes", ["It rains"])
    if asked.says == "snooze":
        timers.schedule(context, "alarm", Ring(says="Wake up"), at=context.now + 10)
        return timers.silence()
    return Card(asked.says)


async def after(world, seconds):
    """What has been posted once that time has passed."""
    world.wait(seconds)
    await world.run_timers()
    return [shown.text for shown in world.history()]


async def pending(world):
    stored = await world.look(lambda context: context.session.get(timers.key_of("alarm")))
    return stored.until if stored else None


async def test_a_timer_survives_a_restart_and_fires_once(world):
    await directly(world.ann, SetAlarm(after=60))
    await world.restart()
    assert await after(world, 59) == []
    assert await after(world, 7 * 86_400) == ["Wake up"]
    assert await after(world, 60) == ["Wake up"]
    assert "Wake up" not in await world.bob.does("log")


async def test_a_timer_that_rolls_or_changes_something_is_logged(world):
    await directly(world.ann, SetAlarm(after=60, says="roll"))
    await after(world, 60)
    assert "A day passes\nIt rains\nThe bot" in await world.bob.does("log")
    assert "A day passes: It rains" in await world.bob.does("recap")


async def test_a_timer_is_replaced_or_cancelled_by_its_name(world):
    await directly(world.ann, SetAlarm(after=10, says="First"))
    await directly(world.ann, SetAlarm(after=20, says="Second"))
    assert await after(world, 30) == ["Second"]
    await directly(world.ann, SetAlarm(after=10, says="Third"))
    await directly(world.ann, SetAlarm(after=None))
    assert await after(world, 30) == ["Second"]


async def test_a_timer_can_set_itself_again_in_silence(world):
    await directly(world.ann, SetAlarm(after=10, says="snooze"))
    assert await after(world, 10) == []
    assert await after(world, 10) == ["Wake up"]


async def test_a_refused_timer_is_dropped_and_a_failed_one_is_kept_for_later(world, caplog):
    await directly(world.ann, SetAlarm(after=10, says="refuse"))
    assert (await after(world, 10), await pending(world)) == ([], None)
    await directly(world.ann, SetAlarm(after=10, says="fail"))
    assert (await after(world, 10), await pending(world)) == ([], world.now + 600)
    assert [record.levelno for record in caplog.records].count(logging.ERROR) == 1
    caplog.clear()


class TestOnEitherDatabase:
    @pytest.fixture
    def database_url(self, either_url):
        return either_url

    async def test_of_several_processes_one_fires_a_timer(self, world):
        await directly(world.ann, SetAlarm(after=10))
        engines = [Engine(Store(world.url), world.dice, lambda: world.now + 10) for _ in range(4)]
        key = timers.key_of("alarm")
        fired = await asyncio.gather(*(engine.fire(world.guild.id, key) for engine in engines))
        for engine in engines:
            await engine.store.close()
        assert sum(each is not None for each in fired) == 1

    async def test_marks_and_stored_actions_do_not_pile_up(self, world):
        await vampire(world.ann)
        long = await world.ann.does("roll", dice="+".join(["1d6"] * 40))
        await world.ann.tap(long, long.labels[0])
        await world.ann.tap(await world.ann.does("roll", dice="1d6", hidden=True), "Reveal")
        kinds = f"SELECT DISTINCT kind FROM documents WHERE guild = {world.guild.id} ORDER BY 1"
        assert await sql(world.url, kinds) == [("call",), ("character",), ("once",), ("tap",)]
        await chores.start_pruning(world.bot.engine)
        await after(world, 367 * 86_400)
        assert await sql(world.url, kinds) == [("character",)]


async def test_once_started_the_loop_watches_the_clock(world, monkeypatch):
    monkeypatch.setattr(posting, "POLL_SECONDS", 0.01)
    await directly(world.ann, SetAlarm(after=60))
    world.bot.timers.start()
    world.wait(60)
    async with asyncio.timeout(30):
        while not world.history():  # noqa: ASYNC110 - it watches the simulated channel
            await asyncio.sleep(0.01)
    await world.bot.timers.close()
    assert await sql(world.url, "SELECT 1 FROM documents WHERE key = :key", key=timers.PRUNE)
