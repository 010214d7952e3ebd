"""`derring try`: the real bot at a simulated Discord, shown in a browser."""

import asyncio
import contextlib
import secrets
import signal
import tempfile
import webbrowser
from pathlib import Path

import discord
import simcord

from bot.app.client import Derring
from bot.app.sandbox import table
from bot.app.sandbox.page import Page
from bot.app.simulated_emoji import preview_assets
from bot.discord_io.emoji import upload
from storage.errors import Unavailable, Unusable, reason


def run(*, open_browser: bool, port: int, database: Path | None) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    for ending in (signal.SIGINT, signal.SIGTERM):  # a shell's background job ignores SIGINT
        signal.signal(ending, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(KeyboardInterrupt):
        file = database or Path(folder) / "sandbox.db"
        try:
            table.require_own_database(file)
            asyncio.run(_play(file, port, open_browser=open_browser))
        except (Unusable, Unavailable) as problem:
            raise SystemExit(f"Cannot keep a game in {file}: {reason(problem)}") from None


def _key(file: Path) -> str:
    """Return the secret in the page's address. A kept game keeps it, so that its tabs go on."""
    kept = file.with_name(f"{file.name}.sandbox-key")
    kept.touch(mode=0o600)
    if not kept.read_text():
        kept.write_text(secrets.token_urlsafe(32))
    return kept.read_text().strip()


async def _play(file: Path, port: int, *, open_browser: bool) -> None:
    bot = Derring(f"sqlite:///{file}", shard_count=1, edit_gap=0)
    try:
        async with (
            simcord.run(bot, check_errors=False) as env,
            contextlib.AsyncExitStack() as open_,
        ):
            await upload.sync(bot)
            page = Page(await table.lay(env, bot), await preview_assets(bot), port, _key(file))
            try:
                await open_.enter_async_context(page)
            except simcord.SetupError:
                raise SystemExit(f"Cannot listen on port {port}. Try another --port.") from None
            print(f"Derring's sandbox is at {page.url}\nCtrl-C ends it.", flush=True)  # noqa: T201
            open_.callback(asyncio.create_task(page.fire_timers()).cancel)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()
    finally:
        await bot.engine.store.close()
