"""A read that outlasts Discord's 3 s, in a real process."""

import sys
from pathlib import Path

from tests.wire import Answer, Bot, Person
from tests.wire.process import DERRING, until

# `derring run`, on a disk that stops every read for as long as a file called "stuck" exists.
ON_A_SLOW_DISK = f"""
import os, runpy, sys, time
sys.path.insert(0, {str(Path(DERRING[1]).parent)!r})
from storage.store import Store

def wait_for_the_disk():
    while os.path.exists("stuck"):
        time.sleep(0.01)

async def read(store, *arguments, read=Store.read):
    found = await read(store, *arguments)
    await store.reader._connection._driver.set_progress_handler(wait_for_the_disk, 1)
    return found

Store.read = read
runpy.run_path({DERRING[1]!r}, run_name="__main__")
"""


async def test_a_command_whose_read_is_stuck_is_deferred_while_another_is_answered(
    discord, tmp_path
):
    channel, stuck = discord.add_channel(), tmp_path / "stuck"
    ann, bob = Person(discord, channel), Person(discord, channel)
    async with Bot(discord, tmp_path, (sys.executable, "-c", ON_A_SLOW_DISK, "run")):
        await ann.does("roll", dice="7d7")
        await ann.does("log")
        stuck.touch()
        slow = await discord.send("/log", ann.payload("log"))
        await until(lambda: slow.deferred)
        assert "3d6" in await bob.does("roll", dice="3d6")
        assert not slow.answered.is_set()
        stuck.unlink()
        await until(slow.answered.is_set)
        assert "7d7" in Answer(slow)
