"""Showing a reply whose change is on disk. If its interaction is dead, it goes in the channel."""

import contextlib
import logging
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus

import discord

from bot.cards import pages
from bot.cards.card import DELETED, Accent, Card, Form
from bot.cards.markup import channel, command, member, small
from bot.discord_io import reach, redraws, render
from bot.discord_io.answer import DISCORD_FAILURES, Answer, AnsweredElsewhere
from bot.discord_io.apologies import notice
from bot.discord_io.client import Client
from bot.discord_io.posting import link_entry, post
from bot.engine.core.controls import Message, Press
from bot.engine.core.tables import Caller
from bot.engine.live import failed_posts
from bot.engine.live.live_cards import ROSTER
from bot.engine.live.repeats import Used
from bot.engine.pipeline.replies import Reply
from storage.errors import Busy, Unavailable

_SEE_LOG = f"Any roll or change that you made stands, and is in {command('log')}."

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Delivery:
    interaction: discord.Interaction[Client]
    caller: Caller
    answer: Answer
    press: Press | None
    reply: Reply
    sent: int = 0  # how many of the reply's messages
    undelivered: str = ""  # the cure, if the channel to which it is redirected did not get it

    async def send(self) -> bool:
        """Say whether the reply arrived. Either way, its change is in the log."""
        try:
            await self._send_all()
        except AnsweredElsewhere:
            pass
        except DISCORD_FAILURES as error:
            log.warning("The reply to interaction %s was lost: %s", self.caller.interaction, error)
            if self.reply.anonymous:
                await self._post_own_cards()
            elif getattr(error, "status", 0) == HTTPStatus.BAD_REQUEST:  # such as AutoMod's refusal
                await self._point_to_log("Discord would not show the reply")
            elif self.reply.happened:
                await self._post_the_rest()
            return False
        except Exception:
            log.exception("A reply could not be drawn")
            await self._point_to_log("Sorry, the bot could not draw its reply")
            return False
        finally:
            for table_id in self.reply.stale:
                self.interaction.client.live_cards.refresh_soon(self.caller.guild, table_id)
        return True

    async def _send_all(self) -> None:
        live_cards, obstacle = self.interaction.client.live_cards, ""
        live_cards.reach.note_use(self.interaction)
        if self.reply.stale or self.reply.has_live_card:
            obstacle = reach.obstacle(self.interaction)
            live_cards.note_channel(self.caller.channel, reachable=not obstacle)
        for message in self.reply.messages:
            if isinstance(message.content, Form):
                await self.answer.open(message.content, message.ids[0])
            else:
                await self._show(message.content, message)
            self.sent += 1
        if self.undelivered and (place := self.reply.redirected_to):
            title = f"That was not posted in {channel(place)}"
            await self.answer.send(notice(title, self.undelivered, _SEE_LOG), [])
        if self.reply.failed_posts:
            await self._tell_of_failed_posts()
        if obstacle and not self.reply.anonymous:  # making do takes replies, which name the caller
            with contextlib.suppress(Busy, Unavailable):
                await self._make_do(obstacle)
        for once_key, mark in self.reply.given_back.items():
            await self._give_back(once_key, mark)

    async def _give_back(self, once_key: str, mark: Used) -> None:
        known = self.interaction.client.live_cards.reach
        if known.obstacle(self.caller.guild, mark.channel, to_post=False) or (
            mark.channel == self.caller.channel and reach.obstacle(self.interaction)
        ):
            return
        with contextlib.suppress(*DISCORD_FAILURES):  # the same can still be typed
            place = self.interaction.client.get_partial_messageable(mark.channel)
            message = await place.fetch_message(mark.message)
            arguments = redraws.mark_used(message, once_key, used=False)
            await message.edit(allowed_mentions=render.NOBODY, **arguments)

    async def _show(self, card: Card, message: Message) -> None:
        if card.channel and (card.channel != self.caller.channel or self.reply.anonymous):
            where = replace(self.caller, channel=card.channel)
            cure = await post(self.interaction.client, where, self.reply, message)
            if cure and card.channel == self.reply.redirected_to:
                self.undelivered = cure
            if cure and (unposted := self.reply.unposted) and isinstance(unposted.content, Card):
                await self.answer.send(unposted.content, unposted.ids)
            return
        pressed = self.press if self.sent == 0 else None
        named = await self.interaction.client.member_names.in_controls(self.caller.guild, card)
        if pressed and pressed.is_replaced_by(card):
            await self.answer.replace(named, message.ids)
            shown_in: int | None = pressed.message
        else:
            if pressed:
                await self._update_pressed(pressed, card)
            shown_in = await self.answer.send(named, message.ids)
        if not card.private:
            link_entry(self.interaction.client.engine, self.caller, self.reply, shown_in)
        if card.live:
            await self._keep_live(card, shown_in)

    async def _update_pressed(self, press: Press, answer: Card) -> None:
        becomes, message = self.reply.pressed, self.interaction.message
        if message is None:
            return
        if answer.leaves_behind is DELETED:
            await self.answer.remove_first()
        elif becomes and isinstance(card := becomes.content, Card):
            names = self.interaction.client.member_names
            quiet = replace(await names.in_controls(self.caller.guild, card), ping=())
            await self.answer.update_first(lambda: render.draw(quiet, becomes.ids, edit=True))
        elif self.reply.pressed_is_spent:
            once_key = press.control.once_key
            await self.answer.update_first(lambda: redraws.mark_used(message, once_key))
        elif press.is_select:
            await self.answer.update_first(lambda: redraws.clear_select(message, press.id))

    async def _keep_live(self, card: Card, message: int | None) -> None:
        try:
            if card.live == ROSTER:
                await self._pin_roster()
            elif message and not card.private:
                live_cards = self.interaction.client.live_cards
                await live_cards.adopt(self.caller, self.reply.table_id, card, message)
        except (Busy, Unavailable):
            log.warning("A card at table %s could not be recorded as live", self.reply.table_id)

    async def _pin_roster(self) -> None:
        interaction, live_cards = self.interaction, self.interaction.client.live_cards
        kind = interaction.channel.type if interaction.channel else None
        no_pin = reach.pin_obstacle(interaction.app_permissions, kind)
        trouble = await live_cards.pin_roster(self.caller.guild, self.reply.table_id, no_pin)
        if trouble:
            await self.answer.send(notice("The roster is not pinned", trouble), [])

    async def _make_do(self, obstacle: str) -> None:
        """The bot cannot edit its cards here, so answer with fresh ones. Say why, once."""
        caller, table_id = self.caller, self.reply.table_id
        live_cards = self.interaction.client.live_cards
        behind = await live_cards.behind_in(caller.guild, table_id, caller.channel)
        for card, ids in behind or []:
            await self._keep_live(card, await self.answer.send(card, ids))
        if behind is not None and live_cards.is_news(caller.channel):
            lines = [obstacle, "Until then, a fight gets a fresh card whenever it changes."]
            await self.answer.send(Card("The bot cannot update its cards here", lines), [])

    async def _post_own_cards(self) -> None:
        """Post what an anonymous reply had for the table, with no word of whose reply was lost."""
        for message in self.reply.messages[self.sent :]:
            if isinstance(message.content, Card):
                where = replace(self.caller, channel=message.content.channel or self.caller.channel)
                await post(self.interaction.client, where, self.reply, message)

    async def _post_the_rest(self) -> None:
        """Its member sees "did not respond", and would try again unless told that it counted."""
        if reach.obstacle(self.interaction, to_post=True):
            return
        who, unsent = member(self.caller.user), self.reply.messages[self.sent :]
        cards = [(each.content, each.ids) for each in unsent if isinstance(each.content, Card)]
        public = [(card, ids) for card, ids in cards if not card.private]
        if self.sent == 0 and not public and self.reply.changed:
            public = [(Card("A private reply was lost", accent=Accent.PARTIAL), [])]
        if self.sent == 0 and public:
            first, ids = public[0]
            counted = f"{who}, that went through, and is in {command('log')}. Do not repeat it."
            pinging = replace(first, ping=[*first.ping, self.caller.user])
            public[0] = pinging.plus(lines=[small(counted)]), ids
        for card, ids in public:
            where = replace(self.caller, channel=card.channel or self.caller.channel)
            await post(self.interaction.client, where, self.reply, Message(card, ids))

    async def _tell_of_failed_posts(self) -> None:
        cures, table_id = self.reply.failed_posts, self.reply.table_id
        lines = pages.first([f"{channel(place)}: {cure}" for place, cure in cures.items()])
        meanwhile = f"Rolls are still in {command('log')}. Nobody is skipped without a reminder."
        await self.answer.send(
            notice("The bot could not post a card", *lines, small(meanwhile)), []
        )
        noting = partial(failed_posts.note, table_id=table_id, cures=cures, told=True)
        with contextlib.suppress(Busy, Unavailable):
            await self.interaction.client.engine.store.write(self.caller.guild, (), noting)

    async def _point_to_log(self, title: str) -> None:
        with contextlib.suppress(AnsweredElsewhere, *DISCORD_FAILURES):
            await self.answer.send(notice(title, _SEE_LOG), [])
