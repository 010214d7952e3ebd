"""A bot process on the stand-in, and the meters on it. The meters need Linux."""

import asyncio
import contextlib
import os
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path

from bot.discord_io.emoji.upload import wanted
from tests.wire import Bot, Discord
from tests.wire.process import DERRING, until

_NEVER_REACHED = 10_000_000
_YARDSTICKS = (sys.executable, str(Path(__file__).with_name("yardsticks.py")))
COMMANDS = {
    "floor": (*_YARDSTICKS, "floor"),
    "one row": (*_YARDSTICKS, "one row"),
    "conventional": (*_YARDSTICKS, "conventional"),
    "derring": (*DERRING, "run"),
}


@contextlib.asynccontextmanager
async def running(discord: Discord, name: str, **settings: str) -> AsyncIterator[Bot]:
    """Derring runs as its users have it: with emoji, and counting what each member sends."""
    emoji = discord.api.application.emoji = discord.api.application.emoji or []
    settings = {"DERRING_COMMANDS_PER_MINUTE": str(_NEVER_REACHED)} | settings
    with tempfile.TemporaryDirectory() as folder:
        async with Bot(discord, Path(folder), COMMANDS[name], **settings) as bot:
            await until(lambda: name != "derring" or len(emoji) >= len(wanted()))
            try:
                yield bot
            finally:
                if "Traceback" in bot.log:
                    raise SystemExit(bot.log)


def cpu_seconds(bot: Bot) -> float:
    """The CPU time of all of its threads, by the clock that `clock_getcpuclockid` would give."""
    return time.clock_gettime(~bot.pid << 3 | 2)


async def at_rest(bot: Bot, quiet: float) -> None:
    """Wait until it has done no work for some seconds."""
    before = None
    while before != (now := cpu_seconds(bot)):
        before = now
        await asyncio.sleep(quiet)


def megabytes(bot: Bot) -> float:
    resident = int(Path(f"/proc/{bot.pid}/statm").read_text().split()[1])
    return resident * os.sysconf("SC_PAGE_SIZE") / 1e6


def peak_megabytes(bot: Bot) -> float:
    """The most that it has held since this was last asked."""
    status = Path(f"/proc/{bot.pid}/status").read_text()
    Path(f"/proc/{bot.pid}/clear_refs").write_text("5")
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
