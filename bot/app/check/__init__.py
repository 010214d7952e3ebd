"""`derring check`: a minute's proof that the bot will work, with the cure for whatever will not."""

import asyncio
import logging
import platform
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import discord

from bot.app import logs
from bot.app.check import steps
from bot.app.check.steps import Report
from bot.app.client import Derring
from bot.app.settings import Settings


class _Offline(Derring):
    """It logs in, but starts nothing and never joins the gateway, so a running bot plays on."""

    async def setup_hook(self) -> None:
        await self.add_cogs()


def run(settings: Settings, channel_id: int | None, echo: Callable[[str], None]) -> bool:
    """Print a line for each check, and say whether all of them passed."""
    logging.disable()
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url.rstrip("/")

    def safely(line: str) -> None:
        echo(logs.redacted(line, settings.secrets()).replace(f"{Path.home()}/", "~/"))

    versions = f"discord.py {discord.__version__}, Python {platform.python_version()}"
    echo(f"Derring {version('derring')}, {versions}, {platform.system()}")
    report = Report(safely)
    asyncio.run(_check(settings, channel_id, report))
    echo(report.summary())
    return not report.failures


async def _check(settings: Settings, channel_id: int | None, report: Report) -> None:
    async with _Offline(settings.database) as bot:
        await report.check("Database", steps.database(bot, settings))
        if not await report.check("Token", steps.token(bot, settings)):
            return
        await report.check("Install settings", steps.install_settings(bot))
        await report.check("Commands", steps.commands(bot))
        await report.check("Gateway", steps.gateway(bot, settings))
        if channel_id:
            await steps.check_channel(bot, channel_id, report)
