"""`/healthz` and `/metrics`, for a supervisor and for Prometheus."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.app.client import Derring
from bot.app.metrics import Metrics
from storage.errors import Busy, Unavailable

_PATIENCE = 2  # seconds, for the database


@contextlib.asynccontextmanager
async def serving(bot: Derring, host: str, port: int) -> AsyncIterator[None]:
    async def healthz(_request: web.Request) -> web.Response:
        checks = {"discord": _is_connected(bot), "database": await _database_works(bot)}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    metrics, app = Metrics(bot), web.Application()
    bot.observer = metrics.observe
    app.router.add_get("/healthz", healthz)
    app.router.add_get("/metrics", make_aiohttp_handler(metrics.registry))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SystemExit(
                f"Cannot listen on {host}:{port}: {error.strerror}. Change DERRING_HEALTH_PORT or"
                " DERRING_HEALTH_HOST."
            ) from None
        yield
    finally:
        await runner.cleanup()


def _is_connected(bot: Derring) -> bool:
    connected = sum(not shard.is_closed() for shard in bot.shards.values())
    return connected == (len(bot.shard_ids) if bot.shard_ids else bot.shard_count)


async def _database_works(bot: Derring) -> bool:
    try:
        async with asyncio.timeout(_PATIENCE):
            await bot.engine.store.check()
    except (Busy, Unavailable, TimeoutError):
        return False
    return True
