"""What the stand-in keeps: channels, messages, and the exchange around each interaction."""

import asyncio
import itertools
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from discord import Permissions

from bot.discord_io.reach import PERMISSIONS

Json = dict[str, Any]

APPLICATION = 900_000_000_000_000_001
EPHEMERAL, LOADING = 1 << 6, 1 << 7
TEXT_CHANNEL, VOICE_CHANNEL, THREAD, PRIVATE_THREAD, FORUM = 0, 2, 11, 12, 15
SOME_TIME = "2026-01-01T00:00:00+00:00"

_DISCORD_EPOCH_MS = 1_420_070_400_000
_VIEW, _HIDDEN = 1 << 10, 1 << 17
_INVALID_BODY = 50035
_serial = itertools.count()


def new_id(age: float = 0) -> int:
    """An id from so many seconds ago. Like Discord's, it says when it was made."""
    milliseconds = int((time.time() - age) * 1000) - _DISCORD_EPOCH_MS
    return milliseconds << 22 | next(_serial) % (1 << 22)


def user(user_id: int, name: str) -> Json:
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION, "Derring") | {"bot": True}
MEMBER: Json = {"roles": [], "joined_at": SOME_TIME, "flags": 0}

_EVERY_MESSAGE: Json = {
    "author": BOT,
    "type": 0,
    "content": "",
    "embeds": [],
    "mentions": [],
    "mention_roles": [],
    "mention_everyone": False,
    "tts": False,
    "timestamp": SOME_TIME,
    "edited_timestamp": None,
}


class Rejected(Exception):
    """An error reply, with one of Discord's JSON error codes."""

    def __init__(self, status: int, code: int = 0, errors: Json | None = None) -> None:
        self.status, self.code, self.errors = status, code, errors


@dataclass(eq=False)
class Channel:
    guild: int
    id: int
    kind: int = TEXT_CHANNEL
    parent: int | None = None
    bot_may: int = PERMISSIONS.value
    archived: bool = False
    viewers: list[int] | None = None  # the members of a private channel, besides the bot
    has_bot: bool = False  # for a private thread

    def allows(self, permission: str) -> bool:
        return bool(getattr(Permissions(self.bot_may), permission))

    @property
    def is_in_reach(self) -> bool:
        joined = self.kind != PRIVATE_THREAD or self.has_bot or self.allows("manage_threads")
        return joined and self.allows("view_channel")

    def over_gateway(self) -> Json:
        """Discord hides from the bot who can view a channel that it cannot."""
        if self.allows("view_channel"):
            return self.json()
        nobody = [{"id": str(self.guild), "type": 0, "deny": str(_VIEW)}]
        return self.json() | {"flags": _HIDDEN, "permission_overwrites": nobody}

    def _overwrites(self) -> list[Json]:
        denied = str(PERMISSIONS.value & ~self.bot_may)
        rules = [{"id": str(APPLICATION), "type": 1, "allow": str(self.bot_may), "deny": denied}]
        if self.viewers is None:
            return rules
        allowed = [{"id": str(each), "type": 1, "allow": str(_VIEW)} for each in self.viewers]
        return [{"id": str(self.guild), "type": 0, "deny": str(_VIEW)}, *allowed, *rules]

    def json(self) -> Json:
        channel = {"id": str(self.id), "guild_id": str(self.guild), "name": "table"}
        channel |= {"type": self.kind, "position": 0, "permission_overwrites": self._overwrites()}
        if self.kind == VOICE_CHANNEL:
            return channel | {"bitrate": 64_000, "user_limit": 0}
        if self.kind in (THREAD, PRIVATE_THREAD):
            state = {"archived": self.archived, "archive_timestamp": SOME_TIME}
            channel |= {"thread_metadata": state | {"auto_archive_duration": 60}}
            channel |= {"parent_id": str(self.parent), "owner_id": str(APPLICATION)}
            return channel | {"message_count": 0, "member_count": 0}
        return channel


def _media(components: list[Json]) -> Iterator[Json]:
    for part in components:
        yield from (part[key] for key in ("media", "file") if key in part)
        beside = [part["accessory"]] if "accessory" in part else []
        yield from _media([*part.get("components", ()), *part.get("items", ()), *beside])


class Flags(int):
    @property
    def ephemeral(self) -> bool:
        return bool(self & EPHEMERAL)


@dataclass(slots=True, eq=False)
class Message:
    channel: int
    id: int = field(default_factory=new_id)
    flags: Flags = field(default_factory=Flags)
    content: str = ""
    components: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    pinned: bool = False
    edits: int = 0
    # What its selects hold, by member and select. A client will not send that pick again.
    picks: dict[tuple[int, str], list[str]] = field(default_factory=dict)

    def write(self, body: Json, files: dict[str, bytes]) -> None:
        """Take new contents. Who may see a message never changes."""
        self.flags = Flags(self.flags & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL)
        self.picks.clear()
        self.content = body.get("content") or ""
        self.components = body.get("components", self.components)
        if files or "attachments" in body:
            listed = {str(each["id"]) for each in body.get("attachments") or ()}
            self.files = {n: c for n, c in self.files.items() if self._id_of(n) in listed} | files
        for media in _media(self.components) if "components" in body else ():
            name = media["url"].rpartition("/")[2]
            if name not in self.files or not (files or "attachments" in body):
                raise Rejected(400, _INVALID_BODY)  # it is neither uploaded nor listed
            media["attachment_id"] = self._id_of(name)

    def _id_of(self, file: str) -> str:
        return str(self.id + zlib.crc32(file.encode()))

    def json(self) -> Json:
        return _EVERY_MESSAGE | {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "flags": int(self.flags),
            "content": self.content,
            "components": self.components,
            "attachments": [],
            "pinned": self.pinned,
        }


@dataclass(slots=True, eq=False)
class Exchange:
    """One interaction, and everything that the bot has said in answer so far."""

    label: str
    event: Json
    sent: float = field(default_factory=time.perf_counter)
    seconds: float | None = None  # until the first response, which may be a deferral
    deferred: bool = False
    original: Message | None = None
    messages: list[Message] = field(default_factory=list)
    redrew: bool = False  # the first response edited the pressed message, and kept its title
    form: Json | None = None
    choices: list[Json] = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)  # with more than a deferral
