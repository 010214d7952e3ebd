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

LARGE_UPLOAD = 100_000  # bytes; sending a file counts towards the 3 s that Discord allows
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

_ALREADY_ANSWERED = 40060
_LOADING = 1 << 7  # the flag of a deferral's placeholder


class AnsweredElsewhere(Exception):
    """Discord has an answer already, from another delivery of the same interaction."""


class Answer:
    """The messages that answer one interaction, whether or not it had to be deferred.

    A control is deferred in silence. A command gets a placeholder, which is private, as who may
    see its reply is unknown until it has run.
    """

    __slots__ = ("_answered", "_deferring", "_interaction", "_is_private", "is_ours")

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction, self._answered, self._is_private = interaction, False, True
        self._deferring: asyncio.Task[bool] | None = None
        # Only one delivery gets past the writer. So any first response is its own, from a retry.
        self.is_ours = False

    def defer(self) -> asyncio.Task[bool]:
        """Ask for time. The task says whether Discord gave it."""
        self._deferring = self._deferring or asyncio.create_task(self._defer())
        return self._deferring

    async def open(self, form: Form, custom_id: str) -> None:
        if self._deferring:  # a form can only be the first response
            await self.send(Card("That took too long. Try it once more.", private=True), [])
        else:
            popup = render.modal(form, custom_id)
            await _unless_answered(lambda: self._interaction.response.send_modal(popup))

    async def send(self, card: Card, ids: list[str]) -> int | None:
        """Show a card in a new message, and give that message's id."""
        if self._answered:
            return await self._follow_up(card, ids)
        if card.files and not self._deferring and _is_large(card):
            self._is_private = card.private
            self.defer()
        if not self._deferring:
            response = self._interaction.response
            sent = await _unless_answered(
                lambda: response.send_message(ephemeral=card.private, **render.draw(card, ids))
            )
            if sent:
                self._answered = True
                return sent.message_id
        if own_answer := await self._claim_deferral():
            return own_answer
        if self._interaction.message:
            return await self._follow_up(card, ids)
        return await self._fill_placeholder(card, ids)

    async def replace(self, card: Card, ids: list[str]) -> None:
        """Answer by showing a card in place of the one whose control was used."""
        if _is_large(card):
            self.defer()
        await self._update(lambda: render.draw(card, ids, edit=True))

    async def update_first(self, arguments: Callable[[], render.Arguments]) -> None:
        """Edit the pressed message, ahead of an answer in a new one. That is sent regardless."""
        with contextlib.suppress(*DISCORD_FAILURES):
            await self._update(arguments)

    async def remove_first(self) -> None:
        """Delete the pressed message, ahead of an answer in a new one."""
        self.defer()
        await self._claim_deferral()
        with contextlib.suppress(discord.NotFound):
            await _twice(self._interaction.delete_original_response)

    async def _update(self, arguments: Callable[[], render.Arguments]) -> None:
        interaction = self._interaction
        if self._deferring or not await _unless_answered(
            lambda: interaction.response.edit_message(**arguments())
        ):
            await self._claim_deferral()
            await _twice(lambda: interaction.edit_original_response(**arguments()))
        self._answered = True

    async def _follow_up(self, card: Card, ids: list[str]) -> int:
        drawn = render.draw(card, ids)
        sent = await self._interaction.followup.send(ephemeral=card.private, wait=True, **drawn)
        return int(sent.id)

    async def _fill_placeholder(self, card: Card, ids: list[str]) -> int:
        interaction, fits = self._interaction, card.private == self._is_private
        # A follow-up takes the place and the privacy of a placeholder that is still empty.
        filling = (card, ids) if fits else (Card("Done."), [])
        filled = await _twice(
            lambda: interaction.edit_original_response(**render.draw(*filling, edit=True))
        )
        if fits:
            return filled.id
        sent = await self._follow_up(card, ids)
        with contextlib.suppress(*DISCORD_FAILURES):
            await interaction.delete_original_response()
        return sent

    async def _defer(self) -> bool:
        response, is_command = self._interaction.response, self._interaction.message is None
        with contextlib.suppress(*DISCORD_FAILURES):
            deferred = await _unless_answered(
                lambda: response.defer(ephemeral=self._is_private, thinking=is_command)
            )
            return bool(deferred)
        return False

    async def _claim_deferral(self) -> int | None:
        """Take over a deferral, whichever delivery made it, but never write over an answer.

        If the first response is an answer of our own, give its message.
        """
        pressed, own_answer = self._interaction.message, None
        if not (self._deferring and await self._deferring):
            try:
                original = await _twice(self._interaction.original_response)
            except discord.NotFound:
                if self._deferring:
                    raise
                raise AnsweredElsewhere from None  # with a form
            is_empty = original.flags.value & _LOADING
            if not (is_empty or self.is_ours):
                raise AnsweredElsewhere
            if not is_empty and not (pressed and pressed.id == original.id):
                own_answer = original.id
        self._answered = True
        return own_answer


def _is_large(card: Card) -> bool:
    return sum(len(file.content) for file in card.files) > LARGE_UPLOAD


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
