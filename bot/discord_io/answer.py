"""Getting messages to Discord in answer to one interaction, on time and only once."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import aiohttp
import discord

from bot.cards.card import Card, Form
from bot.discord_io import render

T = TypeVar("T")

DEFER_AFTER_SECONDS = 2.0  # Discord allows 3
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

_ALREADY_ANSWERED = 40060
_LOADING = 1 << 7  # the flag of a deferral's placeholder


class AnsweredElsewhere(Exception):
    """Discord has a first answer already: from a retry of ours, or from another delivery."""

    def __init__(self, message: int | None) -> None:
        self.message = message


class Answer:
    """The messages that answer one interaction, whether or not it had to be deferred.

    Who may see a reply is unknown until its action has run, so a late one is deferred in private.
    """

    __slots__ = ("_answered", "_deferring", "_interaction", "timer")

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction, self._answered = interaction, False
        self._deferring: asyncio.Task[bool] | None = None
        self.timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER_SECONDS, self._start_deferring
        )

    async def open(self, form: Form, custom_id: str) -> None:
        if self._deferring:  # a form can only be the first response
            await self.send(Card("That took too long. Try it once more.", private=True), [])
        else:
            popup = render.modal(form, custom_id)
            await _unless_answered(lambda: self._interaction.response.send_modal(popup))

    async def send(self, card: Card, ids: list[str]) -> int | None:
        """Show a card, and give the id of its message."""
        if not self._answered:
            if not self._deferring and (
                sent := await _unless_answered(lambda: self._first(card, ids))
            ):
                self._answered = True
                return sent
            await self._fill_placeholder(*((card, ids) if card.private else (Card("Done."), [])))
            self._answered = True
            if card.private:
                return None
        drawn = render.draw(card, ids)
        followup = await self._interaction.followup.send(ephemeral=card.private, wait=True, **drawn)
        return int(followup.id)

    async def _first(self, card: Card, ids: list[str]) -> int | None:
        response, pressed = self._interaction.response, self._interaction.message
        if card.replace and pressed and pressed.flags.ephemeral == card.private:
            await response.edit_message(**render.draw(card, ids, edit=True))
            return pressed.id
        sent = await response.send_message(ephemeral=card.private, **render.draw(card, ids))
        return sent.message_id

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> bool:
        """Whether the placeholder is known to be ours."""
        response = self._interaction.response
        with contextlib.suppress(*DISCORD_FAILURES):
            return bool(
                await _unless_answered(lambda: response.defer(ephemeral=True, thinking=True))
            )
        return False

    async def _fill_placeholder(self, card: Card, ids: list[str]) -> None:
        """Write over "thinking", whichever delivery put it there, but never over an answer."""
        interaction = self._interaction
        if not (self._deferring and await self._deferring):
            try:
                original = await _twice(interaction.original_response)
            except discord.NotFound:
                if self._deferring:
                    raise
                raise AnsweredElsewhere(None) from None  # with a form
            if not original.flags.value & _LOADING:
                self._answered = True
                raise AnsweredElsewhere(original.id)
        await _twice(
            lambda: interaction.edit_original_response(**render.draw(card, ids, edit=True))
        )


async def _unless_answered(request: Callable[[], Coroutine[Any, Any, T]]) -> T | None:
    """Make a first response. Discord takes only one, so trying again cannot double it."""
    try:
        return await _twice(request)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
        return None


async def _twice(request: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """discord.py retries a 429 or a 5xx, but not a connection that drops."""
    try:
        return await request()
    except aiohttp.ClientConnectionError:
        return await request()
