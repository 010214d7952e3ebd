"""The only door from Discord: every command, control and form is answered here."""

import contextlib
import logging
import time
from collections.abc import Awaitable
from dataclasses import replace
from http import HTTPStatus
from inspect import isawaitable
from typing import TYPE_CHECKING, Any

import discord

from bot.cards.card import Accent, Action, Card, Form
from bot.cards.markup import command
from bot.discord_io.answer import DISCORD_FAILURES, Answer, AnsweredElsewhere
from bot.discord_io.posting import post
from bot.engine.actions import ACTIONS, ActionType, type_of
from bot.engine.controls import Message, Press
from bot.engine.dispatch import Reply
from bot.engine.handlers import handler_of
from bot.engine.live_cards import ROSTER
from bot.engine.tables import Caller
from rules.refusal import Refusal
from storage.errors import Busy, Redelivered, Unavailable, Uncertain

if TYPE_CHECKING:
    from bot.app.client import Derring

    Interaction = discord.Interaction[Derring]
else:
    Interaction = discord.Interaction

_SEE_LOG = f"Any roll or change that you made stands, and is in {command('log')}."
_CHECK_LOG = (
    "The bot lost its database while saving. Once it is back, look in"
    f" {command('log')} before you try again."
)

log = logging.getLogger(__name__)


def caller_of(interaction: Interaction) -> Caller:
    channel, permissions = interaction.channel, interaction.permissions
    thread = channel if isinstance(channel, discord.Thread) else None
    return Caller(
        interaction.id,
        interaction.guild_id or 0,
        interaction.channel_id or 0,
        interaction.user.id,
        thread.parent_id if thread else None,
        permissions.manage_channels,
        permissions.manage_guild,
        thread.is_private() if thread else False,
    )


def press_of(interaction: Interaction) -> Press:
    data: Any = interaction.data
    boxes = (label["component"] for label in data.get("components", ()))
    fields = {box["custom_id"]: box.get("value") or "" for box in boxes}
    return Press(data["custom_id"], data.get("values", []), fields)


async def respond(
    interaction: Interaction, asked: Action | Press | Awaitable[Action], *, hidden: bool = False
) -> None:
    """Run what was asked and answer once it is committed. An awaitable may first fetch a file."""
    bot, caller, answer = interaction.client, caller_of(interaction), Answer(interaction)
    began, outcome = time.perf_counter() if bot.metrics else 0, "done"
    bot.answering += 1
    try:
        try:
            if isawaitable(asked):
                asked = await asked
            reply = await bot.engine.run(caller, asked, hidden=hidden)
        except Redelivered:
            outcome = "redelivered"
            return
        except Exception as error:  # noqa: BLE001 - every failure gets an answer
            outcome, card = _apology(error)
            reply = Reply([Message(card, [])], caller.channel)
        finally:
            answer.timer.cancel()
        if not await _deliver(bot, caller, answer, asked, reply):
            outcome = "reply lost"
    finally:
        bot.answering -= 1
        if bot.metrics:
            bot.metrics.observe(
                action.id if (action := _action_of(asked)) else "other",
                outcome,
                time.perf_counter() - began,
            )


async def _deliver(
    bot: "Derring", caller: Caller, answer: Answer, asked: object, reply: Reply
) -> bool:
    """Send a reply, and say whether it arrived. Either way, its change is in the journal."""
    try:
        for message in reply.messages:
            if isinstance(message.content, Form):
                await answer.open(message.content, message.ids[0])
                continue
            if elsewhere := message.content.channel:
                where = replace(caller, channel=elsewhere)
                await post(bot, bot.boards, where, reply.table_id, message)
                continue
            try:
                sent = await answer.send(message.content, message.ids)
            except AnsweredElsewhere as answered:
                # Only one delivery of a change gets this far, so its first message was ours.
                if not ((action := _action_of(asked)) and not handler_of(action.cls).read_only):
                    raise
                sent = answered.message
            if message.content.live:
                await _keep_live(bot, caller, answer, reply.table_id, message.content, sent)
    except AnsweredElsewhere:
        pass
    except DISCORD_FAILURES as error:
        log.warning("The reply to interaction %s was lost: %s", caller.interaction, error)
        if getattr(error, "status", 0) == HTTPStatus.BAD_REQUEST:  # such as AutoMod's refusal
            await _point_to_log(answer, "Discord would not show the reply")
        return False
    except Exception:
        log.exception("A reply could not be drawn")
        await _point_to_log(answer, "Sorry, the bot could not draw its reply")
        return False
    finally:
        for table_id in reply.stale:
            bot.boards.refresh_soon(caller.guild, table_id)
    return True


async def _point_to_log(answer: Answer, title: str) -> None:
    with contextlib.suppress(AnsweredElsewhere, *DISCORD_FAILURES):
        await answer.send(Card(title, [_SEE_LOG], accent=Accent.PARTIAL, private=True), [])


async def _keep_live(
    bot: "Derring", caller: Caller, answer: Answer, table_id: int, card: Card, sent: int | None
) -> None:
    try:
        if card.live == ROSTER:
            if trouble := await bot.boards.pin_roster(caller.guild, table_id):
                await answer.send(Card(trouble, accent=Accent.PARTIAL, private=True), [])
        elif sent and not card.private:
            await bot.boards.adopt(caller, table_id, card, sent)
    except (Busy, Unavailable):
        log.warning("A card at table %s could not be recorded as live", table_id)


def _apology(error: Exception) -> tuple[str, Card]:
    """How a command ended, in a word for the metrics and a card for its caller."""
    if isinstance(error, Uncertain):
        title = "This may or may not have been saved"
        return "uncertain", Card(title, [_CHECK_LOG], accent=Accent.PARTIAL, private=True)
    if isinstance(error, Refusal):
        outcome, reason = "refused", str(error)
    elif isinstance(error, Busy):
        outcome, reason = "busy", "The bot is too busy just now. Try again in a moment."
    elif isinstance(error, Unavailable):
        outcome = "unavailable"
        reason = "The bot cannot use its database just now. Try again in a moment."
    else:
        log.error("A command failed", exc_info=error)
        outcome = "error"
        reason = "Sorry, that went wrong inside the bot. Its host can find the cause in the log."
    return outcome, Card("Nothing changed", [reason], accent=Accent.FAILURE, private=True)


def _action_of(asked: Action | Press | Awaitable[Action]) -> ActionType | None:
    if isinstance(asked, Press):
        return ACTIONS.get(asked.id.partition("|")[0])
    return None if isawaitable(asked) else type_of(asked)
