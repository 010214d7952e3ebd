"""A member at the stand-in, who does what `tests.support.sim.Person` does."""

import asyncio
import copy
from typing import Any

import discord as discord_py

from tests.support.shown import Shown
from tests.wire.server import Discord
from tests.wire.things import APPLICATION, MEMBER, Channel, Exchange, Json, Message, new_id, user

COMMAND, CONTROL, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5

_USER, _CHANNEL, _ATTACHMENT, _LABEL = 6, 7, 11, 18
_PLACEHOLDER = "Done."  # what a private deferral says for a moment, when the reply is public
_ASIDES = ("A change", "A hidden roll", "For the GM only", "Continued")  # these are never a result


class Answer(Shown):
    """The first message in answer to an interaction, with any that followed it."""

    def __init__(self, exchange: Exchange) -> None:
        assert exchange.answered.is_set(), f"the bot did not answer {exchange.label}"
        self.exchange, self.form = exchange, exchange.form
        self._first = int(_may_be_followed(exchange) and _is_result(exchange.messages[1:]))
        self._skipped = exchange.messages[: self._first]
        super().__init__(exchange.messages[self._first] if exchange.messages else None)

    @property
    def also(self) -> list[Shown]:
        told = [self.message, *self._skipped]
        return [Shown(message) for message in self.exchange.messages if message not in told]


def _may_be_followed(exchange: Exchange) -> bool:
    """Whether the first message may be only a placeholder, or the pressed card drawn again."""
    return exchange.redrew or _is_placeholder(exchange)


def _is_placeholder(exchange: Exchange) -> bool:
    first = exchange.messages[:1] if exchange.deferred else []
    return any(Shown(message).text == _PLACEHOLDER for message in first)


def _is_result(following: list[Message]) -> bool:
    return bool(following) and not Shown(following[0]).text.startswith(_ASIDES)


class Person:
    """A member in a channel. Every interaction goes through `send`.

    Nothing says that a follow-up is on its way, so `linger` is how long to wait for one.
    """

    def __init__(
        self, discord: Discord, channel: Channel, *, gm: bool = False, linger: float = 0
    ) -> None:
        self.discord, self.channel, self.linger, self.id = discord, channel, linger, new_id()
        rights = discord_py.Permissions(view_channel=True, manage_channels=gm, manage_guild=gm)
        self.user = user(self.id, f"member-{self.id}")
        self.member = MEMBER | {"permissions": str(rights.value)}
        self._always = self._in(channel)

    def at(self, channel: Channel) -> "Person":
        """The same person in another channel."""
        moved = copy.copy(self)
        moved.channel, moved._always = channel, self._in(channel)
        return moved

    def _in(self, channel: Channel) -> Json:
        return {
            "application_id": str(APPLICATION),
            "version": 1,
            "guild_id": str(channel.guild),
            "channel_id": str(channel.id),
            "channel": channel.json(),
            "member": self.member | {"user": self.user},
            "authorizing_integration_owners": {"0": str(channel.guild)},
            "context": 0,
            "locale": "en-US",
            "attachment_size_limit": 10 << 20,
        }

    async def send(self, label: str, event: Json) -> Exchange:
        """Send an interaction and wait for its answer. The label is like "/blood feed"."""
        exchange = await self.discord.interact(label, event)
        for _ in range(200 if _is_placeholder(exchange) else 20):
            if len(exchange.messages) > 1 or not _may_be_followed(exchange):
                break
            await asyncio.sleep(0.01)
        if self.linger:
            await asyncio.sleep(self.linger)
        return exchange

    async def new_channel(self) -> Channel:
        channel = self.discord.add_channel(self.channel.guild)
        await self.discord.gateway.emit(channel.guild, "CHANNEL_CREATE", channel.json())
        return channel

    async def slash(self, command: str, /, **options: Any) -> Answer:
        return Answer(await self.send(f"/{command}", self.payload(command, **options)))

    async def does(self, command: str, /, **options: Any) -> Answer:
        """A command that must be accepted."""
        answer = await self.slash(command, **options)
        assert not answer.message or not answer.refused, answer
        return answer

    async def fails(self, command: str, /, *, because: str, **options: Any) -> Answer:
        """A command that must be refused, with these words in the reason."""
        answer = await self.slash(command, **options)
        assert answer.refused_because(because), answer
        return answer

    async def tap(self, shown: Shown, label: str) -> Answer:
        return await self._press(shown, shown.pressable(label))

    async def pick(self, shown: Shown, placeholder: str, *labels: str) -> Answer:
        select, values = shown.pressable(placeholder), shown.values(placeholder, labels)
        picks, key = shown.message.picks, (self.id, select["custom_id"])
        assert picks.get(key) != values, f"{placeholder} still holds that, so nothing is sent"
        picks[key] = values
        return await self._press(shown, select, values=values)

    async def submit(self, answer: Answer, /, **fields: str) -> Answer:
        if not answer.form:  # it was reached from a select
            answer = await self.tap(answer, "Open the form")
        assert answer.form, f"{answer.exchange.label} opened no form"
        boxes = [label["component"] for label in answer.form["components"]]
        typed = [b | {"value": fields.pop(b["custom_id"], b.get("value", ""))} for b in boxes]
        filled = [{"type": _LABEL, "component": box} for box in typed]
        assert not fields, f"the form has no {list(fields)}"
        custom_id = answer.form["custom_id"]
        event = self._event(SUBMIT, {"custom_id": custom_id, "components": filled})
        if pressed := answer.exchange.event.get("message"):
            event["message"] = pressed
        return Answer(await self.send(f"form {_action(custom_id)}", event))

    async def suggestions(
        self, command: str, option: str, typed: str = "", /, **options: Any
    ) -> list[str]:
        data = self._command(command, options | {option: typed}, focused=option)
        exchange = await self.send(f"suggest /{command} {option}", self._event(AUTOCOMPLETE, data))
        assert exchange.answered.is_set(), f"the bot did not answer {exchange.label}"
        return [choice["name"] for choice in exchange.choices]

    def payload(self, command: str, /, **options: Any) -> Json:
        """A command's gateway event. A member is given as a Person, a file as (name, bytes)."""
        return self._event(COMMAND, self._command(command, options))

    async def _press(self, shown: Shown, control: Json, **chosen: list[str]) -> Answer:
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **chosen}
        event = self._event(CONTROL, data) | {"message": shown.message.json()}
        return Answer(await self.send(f"control {_action(control['custom_id'])}", event))

    def _event(self, kind: int, data: Json) -> Json:
        number = new_id(-self.discord.clock_error)
        event = {"id": str(number), "token": f"t{number}", "type": kind, "data": data}
        return self._always | event | {"app_permissions": str(self.channel.bot_may)}

    def _command(self, command: str, options: Json, focused: str = "") -> Json:
        top, *below = command.split()
        declared = root = self.discord.api.application.commands[top]
        for name in below:
            declared = _option(declared, name)
        resolved: Json = {}
        given = [self._value(_option(declared, k), v, resolved) for k, v in options.items()]
        given = [each | {"focused": True} if each["name"] == focused else each for each in given]
        for depth, name in enumerate(reversed(below), 1):  # 1 is a subcommand, and 2 a group
            given = [{"name": name, "type": depth, "options": given}]
        return {"id": root["id"], "name": top, "type": 1, "options": given, "resolved": resolved}

    def _value(self, declared: Json, value: Any, resolved: Json) -> Json:
        if declared["type"] == _USER:
            resolved.setdefault("users", {})[str(value.id)] = value.user
            resolved.setdefault("members", {})[str(value.id)] = value.member
            value = str(value.id)
        elif declared["type"] == _CHANNEL:
            granted = {
                "permissions": self.member["permissions"],
                "app_permissions": str(value.bot_may),
            }
            resolved.setdefault("channels", {})[str(value.id)] = value.json() | granted
            value = str(value.id)
        elif declared["type"] == _ATTACHMENT:
            attachment = self.discord.upload(*value)
            value = attachment["id"]
            resolved.setdefault("attachments", {})[value] = attachment
        elif choices := declared.get("choices"):
            value = next((each["value"] for each in choices if each["name"] == value), value)
        return {"name": declared["name"], "type": declared["type"], "value": value}


def _option(command: Json, name: str) -> Json:
    found: list[Json] = [each for each in command.get("options", []) if each["name"] == name]
    assert found, f"{command['name']} has no {name}"
    return found[0]


def _action(custom_id: str) -> str:
    return custom_id.partition("|")[0]
