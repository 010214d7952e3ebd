"""The calls to Discord that carry out a plan for a table's live cards."""

import hashlib
import logging
from collections.abc import Container

import discord

from bot.cards.card import Card
from bot.discord_io import reach, render
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.members import MemberNames
from bot.engine.live.live_cards import ROSTER, LiveCard
from bot.engine.live.live_updates import Plan
from bot.engine.pipeline.dispatch import Engine

_PINS_FULL = 30003

log = logging.getLogger(__name__)


class Edits:
    """One pass over a table's cards. One that fails does not stop those in other channels."""

    def __init__(
        self,
        client: discord.Client,
        engine: Engine,
        names: MemberNames,
        guild: int,
        unreachable: Container[int],
    ) -> None:
        self._client, self._engine, self._guild = client, engine, guild
        self._names, self._unreachable = names, unreachable
        self.done: dict[str, LiveCard | None] = {}  # what each name is now, where that changed
        self.blocked: set[int] = set()  # channels in which a card is left out of date
        self.failures: dict[str, Exception] = {}  # by name; these may pass

    async def carry_out(self, plan: Plan, *, check_roster: bool) -> None:
        for name, card in plan.cards.items():
            posted = plan.posted.get(name)
            if posted and name == ROSTER and check_roster:  # an edit finds out if it was deleted
                posted = posted.but(digest="")
            try:
                if name == ROSTER:
                    shown = await self._show_roster(posted, card, plan.roster_channel)
                else:
                    shown = await self._show(posted, card)
            except DISCORD_FAILURES as error:
                self.failures[name] = error
                continue
            if shown != posted:
                self.done[name] = shown

    async def pin(self, roster: LiveCard) -> str:
        """Pin it, or say why Discord would not."""
        try:
            await self._message(roster).pin()
        except discord.HTTPException as error:
            if not reach.is_lasting(error):
                raise
            if error.code == _PINS_FULL:
                return "This channel has all the pins that Discord allows. Unpin something."
            if isinstance(error, discord.Forbidden):
                return "Give the bot the Pin Messages permission here."
            return "Discord does not allow a pin in this kind of channel."
        return ""

    async def take_down(self, posted: LiveCard) -> None:
        if posted.channel in self._unreachable:
            return
        try:
            await self._message(posted).delete()
        except discord.HTTPException as error:
            if not reach.is_lasting(error):
                raise
            log.info("An old roster in channel %s is out of reach", posted.channel)

    async def _show(self, posted: LiveCard | None, card: Card | None) -> LiveCard | None:
        """A card that is no longer live gets one last edit, if it can, and is then forgotten."""
        if posted is None or card is None:
            return None
        shown = await self._edit(posted, card)
        return shown if card.live else None

    async def _show_roster(
        self, posted: LiveCard | None, card: Card | None, channel: int | None
    ) -> LiveCard | None:
        if posted and posted.channel != channel:
            await self.take_down(posted)
            posted = None
        if card is None or channel is None:
            return None
        if posted and (edited := await self._edit(posted, card)):
            return edited
        if self._skips(channel):
            return None
        try:
            place = self._client.get_partial_messageable(channel)
            message = await place.send(**await self._draw(card))
        except discord.NotFound:  # the channel is gone
            return None
        except discord.HTTPException as error:
            self._note_refusal(error, channel)
            return None
        return LiveCard(channel=channel, message=message.id, digest=digest_of(card))

    async def _edit(self, posted: LiveCard, card: Card) -> LiveCard | None:
        """The record of the card as it then stands, or nothing if its message has been deleted."""
        digest = digest_of(card)
        if digest == posted.digest or self._skips(posted.channel):
            return posted
        try:
            await self._message(posted).edit(**await self._draw(card, edit=True))
        except discord.NotFound:
            return None
        except discord.HTTPException as error:
            self._note_refusal(error, posted.channel)
            return posted
        return posted.but(digest=digest)

    async def _draw(self, card: Card, *, edit: bool = False) -> render.Arguments:
        named = await self._names.in_controls(self._guild, card)
        return render.draw(named, await self._engine.bind(self._guild, card), edit=edit)

    def _skips(self, channel: int) -> bool:
        if channel in self._unreachable:
            self.blocked.add(channel)
        return channel in self.blocked

    def _note_refusal(self, error: discord.HTTPException, channel: int) -> None:
        if not reach.is_lasting(error):
            raise error
        log.info("Live cards in channel %s wait until it is next used: %s", channel, error)
        self.blocked.add(channel)

    def _message(self, posted: LiveCard) -> discord.PartialMessage:
        place = self._client.get_partial_messageable(posted.channel)
        return place.get_partial_message(posted.message)


def digest_of(card: Card) -> str:
    shown = (card.title, list(card.lines), card.footnote, card.accent, list(card.rows()))
    return hashlib.blake2b(repr(shown).encode(), digest_size=12).hexdigest()
