"""The only door from Discord: every command, control and form is answered here."""

import contextlib
import logging
import time
from collections.abc import Coroutine
from typing import Any

import discord
from discord import app_commands

from bot.cards.card import Action, Card
from bot.discord_io.answer import Answer
from bot.discord_io.apologies import TooFast, apology
from bot.discord_io.client import Client
from bot.discord_io.delivery import Delivery
from bot.discord_io.incoming import caller_of
from bot.engine.core.actions import ACTIONS, ActionType, type_of
from bot.engine.core.controls import Binder, Press
from bot.engine.core.handlers import handler_of
from bot.engine.core.tables import Caller
from bot.engine.pipeline import forms
from bot.engine.pipeline.replies import Reply
from rules.refusal import Refusal
from storage.errors import Busy, Redelivered, Unavailable

Interaction = discord.Interaction[Client]

Asked = Action | Press | Coroutine[Any, Any, Action]  # a coroutine may first fetch a file

log = logging.getLogger(__name__)


class _Expired(Exception):
    """Its member has already been told that the bot did not respond."""


async def respond(interaction: Interaction, asked: Asked, *, hidden: bool = False) -> None:
    """Run what was asked, and answer once it is committed."""
    bot, command = interaction.client, _Command(interaction, asked)
    began, outcome = time.perf_counter(), "error"
    bot.answering += 1
    try:
        outcome = await command.answer(hidden=hidden)
    finally:
        bot.answering -= 1
        if isinstance(asked, Coroutine):
            asked.close()
        if bot.observer:
            action_type = command.action_type
            name = action_type.id if action_type else "other"
            bot.observer(name, outcome, time.perf_counter() - began)


async def respond_to_misfit(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer a command that never reached `respond`, such as one that a client holds stale."""

    async def refuse() -> Action:
        if isinstance(error, app_commands.TransformerError):
            raise Refusal(f"“{error.value}” is not the right kind of thing for that option.")
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise Refusal("That command has just changed. Reload Discord, and try it again.")
        raise error

    is_command = interaction.type is discord.InteractionType.application_command
    if is_command and not interaction.response.is_done():
        await respond(interaction, refuse())
    else:
        log.error("A command failed", exc_info=error)


class _Command:
    def __init__(self, interaction: Interaction, asked: Asked) -> None:
        self._interaction, self._bot, self._asked = interaction, interaction.client, asked
        self._press = asked if isinstance(asked, Press) else None
        self._caller: Caller = caller_of(interaction)
        self._answer = Answer(interaction)

    @property
    def action_type(self) -> ActionType | None:
        if isinstance(self._asked, Press):
            return ACTIONS.get(self._asked.id.partition("|")[0])
        return None if isinstance(self._asked, Coroutine) else type_of(self._asked)

    async def answer(self, *, hidden: bool) -> str:
        """Answer it, and say in a word how it ended."""
        self._bot.deadlines.add(self._answer.defer)
        try:
            outcome, reply = "done", await self._run(hidden=hidden)
        except Redelivered:
            return "redelivered"
        except _Expired:
            return "late"
        except Exception as error:  # noqa: BLE001 - every failure gets an answer
            outcome, card = apology(error, only_looks=self._only_looks() is True)
            if self._press and self._press.fields:
                card = await self._with_text_back(self._press, card, error)
            reply = Reply([Binder(self._caller.user).card(card)], self._caller.channel)
        finally:
            self._bot.deadlines.remove(self._answer.defer)
        self._answer.is_ours = self._only_looks() is False
        delivery = Delivery(self._interaction, self._caller, self._answer, self._press, reply)
        arrived = await delivery.send()
        self._bot.departures.note_present(self._caller.guild, self._caller.user)
        await self._bot.departures.check_pinged(self._caller, reply)
        return outcome if arrived else "reply lost"

    async def _run(self, *, hidden: bool) -> Reply:
        bot, caller = self._bot, self._caller
        if bot.lateness.suspects(caller.interaction):
            if not await self._answer.defer():
                raise _Expired
            bot.lateness.was_on_time(caller.interaction)
        if wait := bot.command_allowance.take(caller.user):
            raise TooFast(wait)
        async with bot.command_allowance.turn(caller.user):
            if isinstance(self._asked, Coroutine):
                self._asked = await self._asked
            return await bot.engine.run(caller, self._asked, hidden=hidden)

    def _only_looks(self) -> bool | None:
        action_type = self.action_type
        return handler_of(action_type.cls).read_only if action_type else None

    async def _with_text_back(self, press: Press, card: Card, error: Exception) -> Card:
        """Add a button that opens a refused form again, or else its text to copy."""
        if isinstance(error, Refusal):
            with contextlib.suppress(Busy, Unavailable, Refusal):
                if button := await self._bot.engine.keep_draft(self._caller, press):
                    return card.plus(controls=[button])
        return card.plus(lines=forms.as_lines(dict(press.fields)))
