"""The REST routes that the bot uses, over what they store."""

import time
from typing import Any, TypeVar

from tests.support.shown import Shown
from tests.wire.application import Application
from tests.wire.gateway import Gateway
from tests.wire.things import (
    BOT,
    EPHEMERAL,
    FORUM,
    LOADING,
    MEMBER,
    VOICE_CHANNEL,
    Channel,
    Exchange,
    Flags,
    Json,
    Message,
    Rejected,
    user,
)

K = TypeVar("K")
V = TypeVar("V")
Files = dict[str, bytes]

REPLY, DEFER, DEFER_EDIT, EDIT, CHOICES, FORM = 4, 5, 6, 7, 8, 9

_NO_MESSAGE, _NO_WEBHOOK, _NO_INTERACTION, _ANSWERED = 10008, 10015, 10062, 40060
_NO_CHANNEL, _NO_SERVER, _NO_MEMBER = 10003, 10004, 10007
_NO_ACCESS, _NO_PERMISSION, _WRONG_CHANNEL, _ARCHIVED = 50001, 50013, 50024, 50083
_TAKES_NO_TEXT = 50008


class Api:
    def __init__(self, gateway: Gateway, keep: int | None) -> None:
        self._gateway, self._keep = gateway, keep
        self.application = Application(gateway)
        self.deadline = 3.0  # seconds, for the first response to an interaction
        self.channels: dict[int, Channel] = {}
        self.departed: set[int] = set()  # members who have left their server
        self.exchanges: dict[str, Exchange] = {}  # by token
        self.messages: dict[int, Message] = {}
        self.pinned: dict[int, Message] = {}  # these are never dropped
        self._by_nonce: dict[str, Message] = {}

    def expect(self, exchange: Exchange) -> None:
        self._remember(self.exchanges, exchange.event["token"], exchange)

    def serve(self, method: str, path: list[str], body: Any, files: Files) -> object:
        match method, *path:
            case "POST", "interactions", _, token, "callback":
                return self._callback(self._exchange(token), body, files)
            case _, "webhooks", _, token, *message:
                return self._follow_up(method, self._exchange(token), message, body, files)
            case _, "channels", channel, "messages", *rest:
                return self._in_channel(method, self._channel(channel), rest, body, files)
            case "GET", "channels", channel:
                return self._channel(channel).json()
            case "GET", "guilds", guild, *rest:
                return self._in_server(int(guild), rest)
        return self.application.serve(method, path, body)

    def _in_server(self, guild: int, path: list[str]) -> Json:
        if guild in self._gateway.without_bot:
            raise Rejected(404, _NO_SERVER)
        if not path:
            return self._gateway.guild_json(guild)
        if (member := int(path[-1])) in self.departed:
            raise Rejected(404, _NO_MEMBER)
        return MEMBER | {"user": BOT if path[-1] == BOT["id"] else user(member, "member")}

    def _channel(self, channel_id: str) -> Channel:
        if (channel := self.channels.get(int(channel_id))) is None:
            raise Rejected(404, _NO_CHANNEL)
        if channel.guild in self._gateway.without_bot or not channel.is_in_reach:
            raise Rejected(403, _NO_ACCESS)
        return channel

    def _callback(self, exchange: Exchange, body: Json, files: Files) -> Json:
        seconds = time.perf_counter() - exchange.sent
        if exchange.seconds is not None:
            raise Rejected(400, _ANSWERED)
        if seconds > self.deadline:
            raise Rejected(404, _NO_INTERACTION)
        kind, data, event = body["type"], body.get("data") or {}, exchange.event
        result: Json = {"interaction": {"id": event["id"], "type": event["type"]}}
        if kind == CHOICES:
            exchange.choices = data["choices"]
        elif kind == FORM:
            exchange.form = data
        else:
            if kind in (EDIT, DEFER_EDIT):
                message = self._pressed(event["message"])
            else:
                message = self._post(int(event["channel_id"]), data)
            exchange.original = message
            result["interaction"]["response_message_id"] = str(message.id)
            if kind == DEFER:
                message.flags = Flags(message.flags | LOADING)
            elif kind != DEFER_EDIT:
                self._write(exchange, message, data, files)
                result["resource"] = {"type": kind, "message": message.json()}
        exchange.seconds, exchange.deferred = seconds, kind in (DEFER, DEFER_EDIT)
        if kind in (CHOICES, FORM):
            exchange.answered.set()
        return result

    def _write(self, exchange: Exchange, message: Message, body: Json, files: Files) -> None:
        """An edit that holds no components only clears a select, and is not an answer."""
        title = _title(message) if message.components else None
        message.write(body, files)
        if "components" not in body:
            return
        if title is not None and not exchange.messages:
            message.edits += 1
            exchange.redrew = title == _title(message)
        if message not in exchange.messages:
            exchange.messages.append(message)
        exchange.answered.set()

    def _follow_up(
        self, method: str, exchange: Exchange, path: list[str], body: Json, files: Files
    ) -> Json | None:
        if (message := exchange.original) is None:
            raise Rejected(404, _NO_WEBHOOK)
        if method == "POST" and not message.flags & LOADING:  # else it fills the placeholder
            message = self._post(message.channel, body)
        elif path and path[-1] != "@original":
            message = self._message(path[-1])
        if method == "DELETE":
            self.messages.pop(message.id, None)
            exchange.messages = [each for each in exchange.messages if each is not message]
            return None
        if method != "GET":
            self._write(exchange, message, body, files)
        return message.json()

    def _in_channel(
        self, method: str, channel: Channel, path: list[str], body: Json, files: Files
    ) -> Json | None:
        _check_allowed(method, channel, path)
        match method, *path:
            case ("POST",) if body.get("enforce_nonce") and body["nonce"] in self._by_nonce:
                return self._by_nonce[body["nonce"]].json()
            case ("POST",):
                message, channel.archived = self._post(channel.id, body), False
                self._remember(self._by_nonce, body.get("nonce", ""), message)
            case "GET", message_id:
                return self._message(message_id).json()
            case "PATCH", message_id:
                message = self._message(message_id)
                message.edits += 1
            case "PUT", "pins", message_id:
                message = self.pinned[int(message_id)] = self._message(message_id)
                message.pinned = True
                return None
            case "DELETE", *pins, message_id:
                self._message(message_id).pinned = False
                self.pinned.pop(int(message_id), None)
                if not pins:
                    self.messages.pop(int(message_id), None)
                return None
            case _:
                raise Rejected(404)
        message.write(body, files)
        return message.json()

    def _post(self, channel: int, body: Json) -> Message:
        message = Message(channel, flags=Flags((body.get("flags") or 0) & EPHEMERAL))
        self._remember(self.messages, message.id, message)
        return message

    def _pressed(self, sent: Json) -> Message:
        """The message whose control was used, even if it was dropped for its age."""
        number = int(sent["id"])
        known = self.messages.get(number) or self.pinned.get(number)
        return known or Message(int(sent["channel_id"]), number, Flags(sent["flags"]))

    def _message(self, message_id: str) -> Message:
        if message := self.messages.get(int(message_id)) or self.pinned.get(int(message_id)):
            return message
        raise Rejected(404, _NO_MESSAGE)

    def _exchange(self, token: str) -> Exchange:
        if token not in self.exchanges:
            raise Rejected(404, _NO_INTERACTION)
        return self.exchanges[token]

    def _remember(self, things: dict[K, V], key: K, thing: V) -> None:
        things[key] = thing
        if self._keep and len(things) >= 2 * self._keep:  # in bulk, as a dict's head is slow to cut
            for old in list(things)[: self._keep]:
                del things[old]


def _check_allowed(method: str, channel: Channel, path: list[str]) -> None:
    if channel.kind == FORUM:
        raise Rejected(400, _TAKES_NO_TEXT)
    if method == "POST":
        if not channel.allows("send_messages_in_threads" if channel.parent else "send_messages"):
            raise Rejected(403, _NO_PERMISSION)
    elif channel.archived and method != "GET":
        raise Rejected(400, _ARCHIVED)
    elif path[0] == "pins" and channel.kind == VOICE_CHANNEL:
        raise Rejected(400, _WRONG_CHANNEL)
    elif path[0] == "pins" and not channel.allows("pin_messages"):
        raise Rejected(403, _NO_PERMISSION)


def _title(message: Message) -> str:
    return Shown(message).markdown.partition("\n")[0]
