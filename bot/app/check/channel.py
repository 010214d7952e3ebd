"""Checking a channel: the bot's permissions there, and a card of each kind."""

import contextlib
import io
from dataclasses import replace

import discord
from PIL import Image

from bot.app.check.report import Failure, Report
from bot.app.client import Derring
from bot.cards import faces, pages
from bot.cards.card import Accent, Button, Card, File, Option, Select
from bot.cards.markup import RULE, ago, bold, channel, member, small
from bot.discord_io import reach, redraws, render
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.emoji import upload
from bot.engine.core.controls import Binder
from bot.engine.live.approvals.actions import Approve
from rules.text import listing

_TITLE = "derring check: this card removes itself"
_HOW_TO_COPY = "With Developer Mode on in Discord's settings, right-click it for Copy Channel ID."


async def check(bot: Derring, channel_id: int, report: Report) -> None:
    tried = _Channel(bot, channel_id)
    if not await report.check("Channel", tried.find()):
        return
    await report.check("Permissions", tried.permissions())
    if reach.lacking(tried.granted, tried.kind, to_post=True):
        return
    with contextlib.suppress(*DISCORD_FAILURES):  # dice are then text
        await upload.sync(bot, uploads=False)
    for number, (name, card) in enumerate(_cards(bot, channel_id).items()):
        await report.check(name, tried.try_out(card, pin=number == 0))


class _Channel:
    def __init__(self, bot: Derring, channel_id: int) -> None:
        self._bot, self._id = bot, channel_id
        self.granted = discord.Permissions.none()
        self.kind: discord.ChannelType | None = None

    async def find(self) -> str:
        try:
            found = await self._bot.fetch_channel(self._id)
        except discord.NotFound:
            raise Failure(f"There is no channel with that id. {_HOW_TO_COPY}") from None
        except discord.Forbidden:
            link = reach.invite_link(self._bot.application_id)
            raise Failure(
                "The bot cannot see it. Give the bot View Channel there; or, if it is not in that"
                f" server's list of members, add it with {link}"
            ) from None
        if not isinstance(found, discord.TextChannel | discord.VoiceChannel | discord.Thread):
            raise Failure(f"That is not a server's text channel or thread. {_HOW_TO_COPY}")
        guild = await self._bot.fetch_guild(found.guild.id)
        me = await guild.fetch_member(self._bot.user.id if self._bot.user else 0)
        governing = found.parent_id if isinstance(found, discord.Thread) else found.id
        self.granted = (await guild.fetch_channel(governing)).permissions_for(me)
        self.kind = found.type
        return f"the bot can see this {found.type.name.replace('_', ' ')} channel"

    async def permissions(self) -> str:
        to_post = reach.lacking(self.granted, self.kind, to_post=True)
        unneeded = ["Pin Messages", "Send Messages in Threads"] if reach.is_voice(self.kind) else []
        if reach.is_thread(self.kind):
            unneeded.append("Send Messages")
        missing = [name for name in reach.not_granted(self.granted) if name not in unneeded]
        if missing := list(dict.fromkeys([*to_post, *missing])):
            raise Failure(f"Give the bot {listing(missing)} in this channel's permissions.")
        return "it has all that it needs"

    async def try_out(self, card: Card, *, pin: bool) -> str:
        """Each pin leaves Discord's own notice behind, so one is enough."""
        pin = pin and not reach.pin_obstacle(self.granted, self.kind)
        ids = Binder(user=0).card(card).ids
        message = await self._bot.get_partial_messageable(self._id).send(**render.draw(card, ids))
        try:
            await message.edit(**render.draw(replace(card, accent=Accent.SUCCESS), ids, edit=True))
            fetched = await message.fetch()  # a used control is redrawn from Discord's own copy
            await message.edit(allowed_mentions=render.NOBODY, **redraws.mark_used(fetched, ""))
            if pin:
                await message.pin()
        finally:
            await message.delete()
        return "posted, edited, pinned and removed" if pin else "posted, edited and removed"


def _cards(bot: Derring, channel_id: int) -> dict[str, Card]:
    nothing, options = Approve(request="none"), [Option(w, w, "An option") for w in ("A", "B")]
    controls: list[Button | Select] = [
        Button("A button", nothing, "primary"),
        Select("A menu", nothing, "terms", options),
        Select("A menu of several", nothing, "terms", options, least=0, most=2),
    ]
    who = member(bot.user.id if bot.user else 0)
    marked = [f"{bold('Bold')}, {who}, {channel(channel_id)}, {ago(int(bot.engine.clock()))}"]
    picture = io.BytesIO()
    Image.new("RGB", (64, 64), Accent.SUCCESS).save(picture, "PNG")
    green = File("a.png", picture.getvalue(), "Green")
    return {
        "A card with controls": Card(_TITLE, [*marked, small("Small print")], controls=controls),
        "A card with dice": Card(_TITLE, [faces.dice([6, 3, 1], 6, dropped=[2])]),
        "A card with a picture": Card(_TITLE, files=[green]),
        "A card with a portrait": Card(_TITLE, ["Above", RULE, "Below"], portrait=green),
        "A card with a file": Card(_TITLE, files=[File("a.txt", b"Some text")]),
        "The longest card": Card(
            _TITLE, pages.first(["●" * 30 + "w" * 20] * 99, pages.MESSAGE - 99)
        ),
    }
