"""The gateway: sessions on shards, which can be dropped and resumed."""

import contextlib
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import orjson
from aiohttp import WSMsgType, web

from bot.discord_io.reach import PERMISSIONS
from tests.wire.things import APPLICATION, BOT, MEMBER, Channel, Json, new_id

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11

_REPLAYABLE = 200  # events


@dataclass(eq=False)
class Session:
    shard: int
    path: str  # of the address that it was opened at, which tells processes apart
    socket: web.WebSocketResponse | None
    id: str = field(default_factory=lambda: str(new_id()))
    sequence: int = 0
    recent: deque[tuple[int, bytes]] = field(default_factory=lambda: deque(maxlen=_REPLAYABLE))

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        await self.send(frame)

    async def send(self, frame: bytes) -> None:
        if self.socket is not None:
            with contextlib.suppress(ConnectionError):  # a dead bot just gives no answer
                await self.socket.send_frame(frame, WSMsgType.TEXT)


class Gateway:
    def __init__(self, shards: int) -> None:
        self.shards = shards
        self.guilds: dict[int, list[Channel]] = {}
        self.without_bot: set[int] = set()  # servers that added only the commands
        self.announced: set[int] = set()
        self.sessions: list[Session] = []
        self.identifies = self.resumes = 0
        self.refuse_with = 0  # a close code for every IDENTIFY, such as 4004
        # Like Discord, it sends an event to every session that holds the shard.
        self.choose: Callable[[list[Session]], Sequence[Session]] = lambda sessions: sessions

    def shard_of(self, guild: int) -> int:
        return (guild >> 22) % self.shards

    async def emit(self, guild: int, event: str, data: Json) -> None:
        shard = self.shard_of(guild)
        for session in self.choose([each for each in self.sessions if each.shard == shard]):
            await session.dispatch(event, data)

    async def announce(self, guild: int) -> None:
        """Tell the bot that it has joined a server."""
        self.announced.add(guild)
        joined = self.guild_json(guild)
        del joined["unavailable"]
        await self.emit(guild, "GUILD_CREATE", joined)

    async def drop(self) -> None:
        """Close every connection. Events from now on reach the bot when it resumes."""
        sockets = [session.socket for session in self.sessions]
        for session in self.sessions:
            session.socket = None
        for socket in sockets:
            if socket is not None:
                await socket.close(code=4000)

    def forget(self, path: str) -> None:
        """End the sessions of a process that has gone."""
        self.sessions = [session for session in self.sessions if session.path != path]

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        with contextlib.suppress(ConnectionError):
            async for frame in socket:
                packet: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if packet["op"] == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif packet["op"] == IDENTIFY:
                    await self._identify(request, socket, packet["d"].get("shard", [0])[0])
                elif packet["op"] == RESUME:
                    await self._resume(socket, packet["d"]["session_id"], packet["d"]["seq"])
        return socket

    def guild_json(self, guild: int) -> Json:
        return {
            "id": str(guild),
            "name": "server",
            "unavailable": False,
            "member_count": 1,
            "channels": [each.over_gateway() for each in self.guilds[guild] if not each.parent],
            "threads": [
                each.json()
                for each in self.guilds[guild]
                if each.parent and each.is_in_reach and not each.archived
            ],
            "roles": [
                {"id": str(guild), "name": "@everyone", "permissions": str(PERMISSIONS.value)}
            ],
            "members": [MEMBER | {"user": BOT}],
        }

    async def _identify(
        self, request: web.BaseRequest, socket: web.WebSocketResponse, shard: int
    ) -> None:
        self.identifies += 1
        if self.refuse_with:
            await socket.close(code=self.refuse_with)
            return
        session = Session(shard, request.path, socket)
        guilds = [
            guild
            for guild in self.guilds.keys() - self.without_bot
            if self.shard_of(guild) == shard
        ]
        ready = {
            "user": BOT,
            "application": {"id": str(APPLICATION), "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": f"ws://{request.host}{request.path}",
            "shard": [shard, self.shards],
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", self.guild_json(guild))
        self.announced.update(guilds)
        self.sessions.append(session)

    async def _resume(self, socket: web.WebSocketResponse, session_id: str, seen: int) -> None:
        session = next((each for each in self.sessions if each.id == session_id), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        session.socket = socket
        for frame in [frame for sequence, frame in session.recent if sequence > seen]:
            await session.send(frame)
        await session.dispatch("RESUMED", {})
