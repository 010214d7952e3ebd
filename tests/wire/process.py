"""The bot as a process of its own, pointed at the stand-in by its settings."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from tests.wire.server import TOKEN, Discord
from tests.wire.things import new_id

DERRING = (sys.executable, str(Path(__file__).parents[2] / "derring.py"))

_OURS = ("DERRING_", "DISCORD_")


def environment(folder: Path, **settings: str) -> dict[str, str]:
    """An environment in which none of the developer's own settings or data can be reached."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_OURS)}
    return inherited | {"XDG_DATA_HOME": str(folder / "data")} | settings


async def until(condition: Callable[[], object], seconds: float = 60) -> None:
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(0.01)


class Bot:
    """`derring run`, or another `command`, in `folder`. Keywords are environment variables."""

    def __init__(
        self,
        discord: Discord,
        folder: Path,
        command: Sequence[str] = (*DERRING, "run"),
        **settings: str,
    ) -> None:
        name = new_id()
        self.discord, self.folder, self.command = discord, folder, command
        self._path, self._log = f"/gateway/{name}", folder / f"bot-{name}.log"
        self.settings = {
            "DISCORD_TOKEN": TOKEN,
            "DERRING_DATABASE_URL": f"sqlite:///{folder / 'derring.db'}",
            "DERRING_COMMANDS_PER_MINUTE": "0",
            **settings,
            "DERRING_API_URL": f"http://{discord.address}/api/v10",
            "DERRING_GATEWAY_URL": f"ws://{discord.address}{self._path}",
        }

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    @property
    def pid(self) -> int:
        return self.process.pid

    @property
    def log(self) -> str:
        return self._log.read_text(errors="replace")

    @property
    def connected(self) -> bool:
        own = self.settings.get("DERRING_SHARD_IDS")
        wanted = len(own.split(",")) if own else self.discord.gateway.shards
        return sum(each.path == self._path for each in self.discord.gateway.sessions) >= wanted

    async def launch(self) -> None:
        """Start the process, without waiting for it to connect."""
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.folder,
                env=environment(self.folder, **self.settings),
                stdout=log,
                stderr=log,
            )

    async def start(self) -> None:
        await self.launch()
        try:
            await until(lambda: self.connected or self.process.returncode is not None)
        finally:
            if not self.connected:
                await self.kill()
                raise AssertionError(f"the bot did not connect:\n{self.log}")

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Signal the process, and give its exit status. One that lingers is killed."""
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.ended(seconds=15)

    async def kill(self) -> None:
        await self.stop(signal.SIGKILL)

    async def ended(self, seconds: float = 60) -> int:
        try:
            async with asyncio.timeout(seconds):
                return await self.process.wait()
        finally:
            if self.process.returncode is None:
                self.process.kill()
            self.discord.gateway.forget(self._path)
