"""The stand-in itself: one loopback port for the gateway, the REST API and attachments."""

import asyncio
import contextlib
import time
from collections import Counter
from functools import partial
from typing import Any, Self

import orjson
from aiohttp import web

from tests.wire.api import Api, Files
from tests.wire.faults import Fault, reply
from tests.wire.gateway import Gateway
from tests.wire.things import Channel, Exchange, Json, Message, Rejected, new_id

TOKEN = "stand-in.token.for-loopback-only"

_API = "/api/v10/"
_BY_INTERACTION = ("interactions", "webhooks")  # these need no bot token


class Discord:
    """`keep` drops all but about that many of the latest messages and interactions."""

    def __init__(self, *, shards: int = 1, keep: int | None = None) -> None:
        self.gateway = Gateway(shards)
        self.api = Api(self.gateway, keep)
        self.faults: list[Fault] = []
        self.calls: Counter[str] = Counter()  # such as "PATCH channels"
        self.clock_error = 0.0  # seconds by which Discord's clock is ahead of this machine's
        self._uploads: Files = {}

    async def __aenter__(self) -> Self:
        self._runner = web.ServerRunner(
            web.Server(self._handle, access_log=None), shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api.application.advertised_gateway = f"ws://{self.address}/gateway/advertised"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def add_channel(self, guild: int | None = None, *, shard: int = 0, **about: Any) -> Channel:
        """A channel, in a new server on that shard unless a server is named."""
        if guild is None:
            guild = new_id()
            guild += (shard - self.gateway.shard_of(guild)) % self.gateway.shards << 22
        channel = Channel(guild, new_id(), **about)
        self.gateway.guilds.setdefault(guild, []).append(channel)
        self.api.channels[channel.id] = channel
        return channel

    async def mention_bot(self, thread: Channel) -> None:
        """That adds it to a private thread, as a command does not."""
        thread.has_bot = True
        await self.gateway.emit(thread.guild, "THREAD_CREATE", thread.json())

    async def set_bot_permissions(self, channel: Channel, granted: int) -> None:
        channel.bot_may = granted
        await self.gateway.emit(channel.guild, "CHANNEL_UPDATE", channel.over_gateway())

    async def remove_bot(self, guild: int) -> None:
        del self.gateway.guilds[guild]
        await self.gateway.emit(guild, "GUILD_DELETE", {"id": str(guild)})

    async def invite_bot(self, channel: Channel) -> None:
        self.gateway.guilds[channel.guild] = [channel]
        self.gateway.without_bot.discard(channel.guild)
        await self.gateway.announce(channel.guild)

    def upload(self, name: str, content: bytes) -> Json:
        """A member's attachment, which the bot can download."""
        number = new_id()
        path = f"/attachments/{number}"
        self._uploads[path], url = content, f"http://{self.address}{path}"
        about = {"id": str(number), "filename": name, "size": len(content)}
        return about | {"url": url, "proxy_url": url}

    def pins(self, channel: Channel) -> list[Message]:
        return [message for message in self.api.pinned.values() if message.channel == channel.id]

    def history(self, channel: Channel) -> list[Message]:
        return [message for message in self.api.messages.values() if message.channel == channel.id]

    async def send(self, label: str, event: Json) -> Exchange:
        """Send an interaction, without waiting for its answer."""
        exchange = Exchange(label, event)
        self.api.expect(exchange)
        await self.deliver(event)
        return exchange

    async def deliver(self, event: Json) -> None:
        """Put an interaction on the gateway. A second time, it is a redelivery."""
        gateway, guild = self.gateway, int(event["guild_id"])
        if guild not in gateway.announced and guild not in gateway.without_bot:
            await gateway.announce(guild)
        self.api.channels[int(event["channel_id"])].archived = False
        await gateway.emit(guild, "INTERACTION_CREATE", event)

    async def replay(self, label: str, event: Json, *, age: float) -> Exchange:
        """Deliver an interaction that was made so many seconds ago, as a resumed gateway does."""
        event = event | {"id": str(new_id(age - self.clock_error))}
        exchange = Exchange(label, event, sent=time.perf_counter() - age)
        self.api.expect(exchange)
        await self.deliver(event)
        return exchange

    async def interact(self, label: str, event: Json, *, patience: float = 60) -> Exchange:
        """Send an interaction, and wait until it is answered or can no longer be."""
        exchange = await self.send(label, event)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self.api.deadline):
                await exchange.answered.wait()
        if exchange.deferred:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await exchange.answered.wait()
        return exchange

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        path = request.path
        if path.startswith("/gateway"):
            return await self.gateway.serve(request)
        if path in self._uploads:
            return web.Response(body=self._uploads[path])
        try:
            body, files = await _read(request)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        path = path.removeprefix(_API)
        serve = partial(self._serve, request, path.split("/"), body, files)
        for fault in self.faults:
            if fault.claims(f"{request.method} {path}"):
                return await fault.strike(request, serve)
        return await serve()

    async def _serve(
        self, request: web.BaseRequest, path: list[str], body: Any, files: Files
    ) -> web.Response:
        self.calls[f"{request.method} {path[0]}"] += 1
        try:
            if path[0] not in _BY_INTERACTION and request.headers["Authorization"][4:] != TOKEN:
                raise Rejected(401)
            result = self.api.serve(request.method, path, body, files)
        except Rejected as error:
            self.calls[f"rejected {path[0]}"] += 1
            why = {"code": error.code, "message": "rejected", "errors": error.errors}
            return reply(why, error.status)
        return web.Response(status=204) if result is None else reply(result)


async def _read(request: web.BaseRequest) -> tuple[Any, Files]:
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        return orjson.loads(await request.read() or b"{}"), {}
    form = await request.clone(client_max_size=25 << 20).post()
    uploads = [part for part in form.values() if isinstance(part, web.FileField)]
    files = {upload.filename: upload.file.read() for upload in uploads}
    return orjson.loads(str(form["payload_json"])), files
