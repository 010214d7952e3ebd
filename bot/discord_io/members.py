"""Asking Discord about a server's members, and their names where it draws no mention.

They are fetched only to tell apart characters who share a name, and are kept in memory, briefly.
"""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.cards.card import Button, Card, Control, Select
from bot.cards.markup import END, MEMBER
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.reach import how_to_add_bot
from rules.refusal import Refusal

_UNKNOWN_MEMBER = 10007


def is_unknown_member(error: Exception) -> bool:
    return isinstance(error, discord.NotFound) and error.code == _UNKNOWN_MEMBER


async def has_left(interaction: discord.Interaction[Any], user: int) -> bool:
    """Whether someone has left this server. If Discord cannot say, the command is refused."""
    client: discord.Client = interaction.client
    no_bot_user = Refusal(f"The bot cannot tell who has left. {how_to_add_bot(client)}")
    if client.get_guild(interaction.guild_id or 0) is None:
        raise no_bot_user
    try:
        await client.http.get_member(interaction.guild_id or 0, user)
    except DISCORD_FAILURES as error:
        if is_unknown_member(error):
            return True
        if isinstance(error, discord.NotFound | discord.Forbidden):
            raise no_bot_user from None
        raise Refusal("Discord did not say whether that member has left. Try again.") from None
    return False


KEPT_SECONDS = 600

_PATIENCE_SECONDS = 0.8  # an answer is due in 3
_MOST_AT_ONCE = 25
_MENTION = re.compile(f"{MEMBER}([0-9]+){END}")


class MemberNames:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._fetches: dict[tuple[int, int], asyncio.Task[str]] = {}

    async def in_texts(self, guild: int, texts: Sequence[str]) -> list[str]:
        """The texts, with a name in place of each mention."""
        users = list(dict.fromkeys(map(int, _MENTION.findall("".join(texts)))))[:_MOST_AT_ONCE]
        if not users:
            return list(texts)
        fetches = {user: self._fetch_once(guild, user) for user in users}
        await asyncio.wait(fetches.values(), timeout=_PATIENCE_SECONDS)
        names = {str(user): fetch.result() for user, fetch in fetches.items() if fetch.done()}
        return [_MENTION.sub(lambda m: names.get(m[1]) or "a player", text) for text in texts]

    async def in_controls(self, guild: int, card: Card) -> Card:
        if not card.controls:
            return card
        labels = [label for control in card.every_control() for label in _labels(control)]
        if MEMBER not in "".join(labels):
            return card
        named = dict(zip(labels, await self.in_texts(guild, labels), strict=True))

        def button(control: Button) -> Button:
            return replace(control, label=named[control.label])

        def relabelled(item: Control | Sequence[Button]) -> Control | Sequence[Button]:
            if isinstance(item, Select):
                return replace(
                    item, options=[o._replace(label=named[o.label]) for o in item.options]
                )
            return button(item) if isinstance(item, Button) else list(map(button, item))

        return replace(card, controls=list(map(relabelled, card.controls)))

    def _fetch_once(self, guild: int, user: int) -> asyncio.Task[str]:
        key = guild, user
        if key not in self._fetches:
            self._fetches[key] = asyncio.create_task(self._fetch(guild, user))
            asyncio.get_running_loop().call_later(KEPT_SECONDS, self._fetches.pop, key)
        return self._fetches[key]

    async def _fetch(self, guild: int, user: int) -> str:
        server = self._client.get_guild(guild)
        try:
            return (await server.fetch_member(user)).display_name if server else ""
        except discord.NotFound:
            return "left the server"
        except DISCORD_FAILURES:
            return ""


def _labels(control: Control) -> list[str]:
    return [control.label] if isinstance(control, Button) else [o.label for o in control.options]
