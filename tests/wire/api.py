"""The REST routes that the bot uses, over what they store."""

import time
from typing import Any, TypeVar

from tests.wire.gateway import Gateway
from tests.wire.things import (
    APPLICATION,
    BOT,
    EPHEMERAL,
    LOADING,
    MEMBER,
    Exchange,
    Flags,
    Json,
    Message,
    Rejected,
    new_id,
    user,
)

K = TypeVar("K")
V = TypeVar("V")
Files = dict[str, bytes]

REPLY, DEFER, EDIT, CHOICES, FORM = 4, 5, 7, 8, 9
DAILY_STARTS = 1000

_NO_MESSAGE, _NO_WEBHOOK, _NO_INTERACTION, _ANSWERED = 10008, 10015, 10062, 40060
_ABOUT = {
    "id": str(APPLICATION),
    "name": "Derring",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "verify_key": "",
    "owner": BOT,
}


class Api:
    def __init__(self, gateway: Gateway, keep: int | None) -> None:
        self._gateway, self._keep = gateway, keep
        self.advertised_gateway = ""
        self.deadline = 3.0  # seconds, for the first response to an interaction
        self.starts_reset_after = 86_400.0
        self.commands: dict[str, Json] = {}
        self.emoji: list[Json] | None = None  # until it is a list, emoji are refused
        self.exchanges: dict[str, Exchange] = {}  # by token
        self.messages: dict[int, Message] = {}
        self.pinned: dict[int, Message] = {}  # these are never dropped

    def expect(self, exchange: Exchange) -> None:
        self._remember(self.exchanges, exchange.event["token"], exchange)

    def serve(self, method: str, path: list[str], body: Any, files: Files) -> object:
        match method, *path:
            case "POST", "interactions", _, token, "callback":
                return self._callback(self._exchange(token), body, files)
            case _, "webhooks", _, token, *message:
                return self._follow_up(method, self._exchange(token), message, body, files)
            case _, "channels", channel, "messages", *rest:
                return self._in_channel(method, int(channel), rest, body, files)
            case _, "applications", _, "commands":
                if method == "PUT":
                    self.commands = {each["name"]: self._command(each) for each in body}
                return list(self.commands.values())
            case _, "applications", _, "emojis":
                return self._emoji(method, body)
            case "GET", "guilds", _, "members", member:
                return MEMBER | {"user": user(int(member), "member")}
            case "GET", "users", "@me":
                return BOT
            case "GET", *_, "applications", "@me":
                return _ABOUT
            case "GET", "gateway", "bot":
                return self._about_gateway()
        raise Rejected(404)

    def _emoji(self, method: str, body: Any) -> Json:
        if self.emoji is None:
            raise Rejected(403)
        if method == "GET":
            return {"items": self.emoji}
        self.emoji.append({"id": str(new_id()), "name": body["name"], "user": BOT})
        return self.emoji[-1]

    def _about_gateway(self) -> Json:
        starts = {
            "total": DAILY_STARTS,
            "remaining": DAILY_STARTS - self._gateway.identifies,
            "reset_after": int(self.starts_reset_after * 1000),
            "max_concurrency": 16,
        }
        shards = self._gateway.shards
        return {"url": self.advertised_gateway, "shards": shards, "session_start_limit": starts}

    def _command(self, given: Json) -> Json:
        """A command keeps its id for as long as it keeps its name."""
        known = self.commands.get(given["name"], {"id": str(new_id())})
        return given | {"id": known["id"], "application_id": str(APPLICATION), "version": "1"}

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
            if kind == EDIT:
                message = self._pressed(event["message"])
                message.edits += 1
            else:
                message = self._post(int(event["channel_id"]), data)
            exchange.original = message
            result["interaction"]["response_message_id"] = str(message.id)
            if kind == DEFER:
                message.flags = Flags(message.flags | LOADING)
            else:
                message.write(data, files)
                exchange.messages.append(message)
                result["resource"] = {"type": kind, "message": message.json()}
        exchange.seconds, exchange.deferred = seconds, kind == DEFER
        if not exchange.deferred:
            exchange.answered.set()
        return result

    def _follow_up(
        self, method: str, exchange: Exchange, path: list[str], body: Json, files: Files
    ) -> Json | None:
        if (message := exchange.original) is None:
            raise Rejected(404, _NO_WEBHOOK)
        if method == "POST" and exchange.messages:  # the first one fills a deferral's placeholder
            message = self._post(message.channel, body)
        elif path and path[-1] != "@original":
            message = self._message(path[-1])
        if method == "DELETE":
            self.messages.pop(message.id, None)
            return None
        if method != "GET":
            message.write(body, files)
            if message not in exchange.messages:
                exchange.messages.append(message)
            exchange.answered.set()
        return message.json()

    def _in_channel(
        self, method: str, channel: int, path: list[str], body: Json, files: Files
    ) -> Json | None:
        match method, *path:
            case ("POST",):
                message = self._post(channel, body)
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
