"""`derring try`: the real bot at a simulated Discord, shown in a browser."""

import asyncio
import contextlib
import signal
import tempfile
import webbrowser
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.app.client import Derring
from bot.app.simulated_emoji import preview_assets
from bot.discord_io.emoji import upload
from bot.engine.games import games
from bot.engine.tables import Caller
from bot.features.tables.actions import AddGm


def run(*, open_browser: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    for ending in (signal.SIGINT, signal.SIGTERM):  # a shell's background job ignores SIGINT
        signal.signal(ending, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_play(Path(folder), open_browser=open_browser))


async def _play(folder: Path, *, open_browser: bool) -> None:
    bot = Derring(f"sqlite:///{folder / 'sandbox.db'}", shard_count=1, edit_gap=0)
    try:
        async with simcord.run(bot, check_errors=False) as env:
            env.backend.bot_user.name = "Derring"
            env.backend.clock.now = lambda: datetime.now(UTC)  # type: ignore[method-assign]
            guild = env.create_guild("Derring sandbox")
            channel = guild.create_text_channel("table")
            manager = guild.create_role("GM", permissions=discord.Permissions(administrator=True))
            seats = {
                "first player": guild.add_member(env.create_user("Player 1")),
                "second player": guild.add_member(env.create_user("Player 2")),
                "gm": guild.add_member(env.create_user("GM"), roles=[manager]),
            }
            samples = [("gm", AddGm(user=seats["gm"].id))]
            samples += [sample for game in games().values() for sample in game.samples]
            for number, (seat, call) in enumerate(samples, 1):
                caller = Caller(number, guild.id, channel.id, seats[seat].id, manages_channel=True)
                await bot.engine.run(caller, call)
            await upload.sync(bot)
            assets = await preview_assets(bot)
            await seats["gm"].slash(channel, "roster pin")
            async with env.preview(
                channel, viewers=list(seats.values()), layout="channel", assets=assets
            ) as page:
                bot.engine.clock = partial(_tick, page)
                print(f"Derring's sandbox is at {page.url}\nCtrl-C ends it.", flush=True)  # noqa: T201
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()
    finally:
        await bot.engine.store.close()


def _tick(page: Preview) -> float:
    """The time. The page's own stands still, which would date every new event in its future."""
    page.capture_time = now = datetime.now(UTC)
    return now.timestamp()
