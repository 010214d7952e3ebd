"""`derring run`: the bot as a process."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
import ssl
import sys
import threading

import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.app import logs
from bot.app.client import Derring
from bot.app.membership import Membership
from bot.app.pacing import pause_before_start
from bot.app.settings import IS_PUBLIC, NO_CERTIFICATES, NO_TOKEN, TOKEN_REJECTED, Settings
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.command_sync import SyncRefused
from bot.discord_io.reach import invite_link
from storage.address import describe
from storage.errors import Unavailable, Unusable, may_pass, reason

RETRY_PAUSES = (1, 2, 4, 8)  # seconds, between tries at starting
EXIT_WITHIN_SECONDS = 4.7

_CLOSE_CODES = {
    4004: TOKEN_REJECTED,
    4010: "Discord rejected the shards. Check DERRING_SHARD_COUNT and DERRING_SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise DERRING_SHARD_COUNT, or unset it.",
}

log = logging.getLogger("derring")


class _Failed(Exception):
    """Why the bot cannot run, in words for its host, and whether waiting might help."""

    def __init__(self, why: str, *, passing: bool = False) -> None:
        super().__init__(why)
        self.passing = passing


def run(settings: Settings) -> None:
    if not settings.token:
        raise SystemExit(NO_TOKEN)
    logs.set_up(settings.secrets())
    # While a thread works out odds, a reply waits this long at each of its 25 or so system calls.
    sys.setswitchinterval(0.0005)
    # Each reply leaves a few cycles behind. By default Python seeks them every few replies.
    gc.set_threshold(10_000)
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url.rstrip("/")
    serving = _serve_until_stopped(settings, settings.token.get_secret_value())
    try:
        if sys.platform == "win32":
            asyncio.run(serving)
        else:
            import uvloop

            uvloop.run(serving)
    except _Failed as failure:
        log.error("%s", failure)
        raise SystemExit(1) from None
    except (KeyboardInterrupt, asyncio.CancelledError):
        log.info("Stopped")


async def _serve_until_stopped(settings: Settings, token: str) -> None:
    _stop_on_signals()
    for pause in RETRY_PAUSES:
        try:
            return await _serve(settings, token)
        except _Failed as failure:
            if not failure.passing:
                raise
            log.warning("%s Trying again in %d s.", failure, pause)
        await asyncio.sleep(pause)
    return await _serve(settings, token)


def _stop_on_signals() -> None:
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    # Whatever was acknowledged is on disk, so even a hung database need not hold up the exit.
    deadline = threading.Timer(EXIT_WITHIN_SECONDS, os._exit, [0])
    deadline.daemon = True

    def stop() -> None:
        if task and not deadline.is_alive():
            deadline.start()
            task.cancel()

    with contextlib.suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the task itself
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop)


async def _serve(settings: Settings, token: str) -> None:
    bot = Derring(
        settings.database,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        commands_per_minute=settings.commands_per_minute,
        watch_timers=True,
        use_emoji=True,
    )
    bot.engine.store.keep_tasks()
    try:
        async with bot, _health(bot, settings):
            await bot.login(token)
            await bot.add_cog(Membership(bot))
            log.info("The database is %s", describe(settings.database))
            log.info("Invite the bot to a server: %s", invite_link(bot.application_id))
            if bot.application and bot.application.bot_public:
                log.info(IS_PUBLIC)
            await _find_gateway(bot, settings)
            gc.freeze()
            await bot.connect()
    except discord.LoginFailure:
        raise _Failed(TOKEN_REJECTED) from None
    except discord.ConnectionClosed as closed:
        raise _Failed(_CLOSE_CODES.get(closed.code, f"Discord hung up: {closed}.")) from None
    except (Unusable, SyncRefused) as problem:
        raise _Failed(str(problem)) from None
    except Unavailable as outage:
        why = f"Cannot use the database {describe(settings.database)}: {reason(outage)}."
        raise _Failed(why, passing=may_pass(outage)) from None
    except ssl.SSLCertVerificationError:
        raise _Failed(NO_CERTIFICATES) from None
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        passing = not 400 <= getattr(error, "status", 0) < 500
        raise _Failed(f"Cannot reach Discord: {reason(error)}.", passing=passing) from None


def _health(bot: Derring, settings: Settings) -> contextlib.AbstractAsyncContextManager[None]:
    if settings.health_port is None:
        return contextlib.nullcontext()
    from bot.app import health

    return health.serving(bot, settings.health_host, settings.health_port)


async def _find_gateway(bot: Derring, settings: Settings) -> None:
    """Ask Discord where to connect and with how many shards, and wait if starts are running out.

    discord.py would ask too, but would then ignore DERRING_GATEWAY_URL.
    """
    recommended, url, starts = await bot.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url or url)
    bot.shard_count = settings.shard_count or recommended
    bot.identify_gap /= starts["max_concurrency"]
    shards = len(settings.shard_ids) if settings.shard_ids else bot.shard_count
    total, remaining = starts["total"], starts["remaining"]
    if pause := pause_before_start(total, remaining, starts["reset_after"] / 1000, shards):
        log.warning(
            "The bot has used %d of the %d starts that Discord allows in a day, so it waits %.0f s"
            " before connecting. If it keeps restarting, look for the cause earlier in this log.",
            *(total - remaining, total, pause),
        )
        await asyncio.sleep(pause)
