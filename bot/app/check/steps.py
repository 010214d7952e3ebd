"""The steps of `derring check`, on the token and in a channel, and the lines that they print."""

import io
import ssl
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import cast

import discord
from PIL import Image

from bot.app.client import Derring
from bot.app.settings import IS_PUBLIC, NO_CERTIFICATES, NO_TOKEN, TOKEN_REJECTED, Settings
from bot.cards import faces, pages
from bot.cards.card import Accent, Button, Card, File, Option, Select
from bot.cards.markup import RULE, ago, bold, channel, member, small
from bot.discord_io import command_sync, reach, redraws, render
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.emoji import upload
from bot.discord_io.reach import is_lasting
from bot.engine.core.controls import Binder
from bot.engine.live.approvals.actions import Approve
from rules.text import count, listing
from storage.address import file_of
from storage.errors import Unavailable, Unusable, reason


class Failure(Exception):
    """What is wrong, and its cure."""


class Report:
    def __init__(self, echo: Callable[[str], None]) -> None:
        self._echo, self.failures = echo, 0

    async def check(self, what: str, step: Awaitable[str]) -> bool:
        """Run a step, which gives a few words if it passes."""
        try:
            found = await step
        except (Failure, *DISCORD_FAILURES) as error:
            self.failures += 1
            self._echo(f"FAIL  {what}: {_cure(error)}")
            return False
        self._echo(f"pass  {what}: {found}")
        return True

    def summary(self) -> str:
        return f"{count(self.failures, 'check')} failed." if self.failures else "All passed."


def _cure(error: Exception) -> str:
    if isinstance(error, Failure):
        return str(error)
    if isinstance(error, ssl.SSLCertVerificationError):
        return NO_CERTIFICATES
    if isinstance(error, discord.HTTPException) and is_lasting(error):
        why = " ".join(error.text.split())
        return f"Discord refused, with code {error.code}: {why}. Please report this line."
    return f"Cannot reach Discord: {reason(error)}. Check the network, and try again."


_DEFAULTS = "under Installation, Default Install Settings, Guild Install"


async def database(bot: Derring, settings: Settings) -> str:
    kind = "SQLite" if file_of(settings.database) else "PostgreSQL"
    try:
        await bot.engine.store.open()
        await bot.engine.store.check(write=True)
    except Unusable as problem:
        raise Failure(str(problem)) from None
    except Unavailable as outage:
        raise Failure(f"{kind} says: {reason(outage)}. Check DERRING_DATABASE_URL.") from None
    return f"{kind} is up to date, and can be written"


async def token(bot: Derring, settings: Settings) -> str:
    if not settings.token:
        raise Failure(NO_TOKEN)
    try:
        await bot.login(settings.token.get_secret_value())
    except discord.LoginFailure:
        raise Failure(TOKEN_REJECTED) from None
    return "Discord accepts it"


async def install_settings(bot: Derring) -> str:
    application = await bot.application_info()
    problems = []
    if application.interactions_endpoint_url:
        problems.append(
            "In the portal, under General Information, clear Interactions Endpoint URL: Discord"
            " sends every command there, and none to the bot."
        )
    if application.bot_require_code_grant:
        problems.append("In the portal, under Bot, turn off Requires OAuth2 Code Grant.")
    if (server := application.guild_integration_config) is None:
        problems.append("In the portal, under Installation, turn on Guild Install.")
    elif application.bot_public and (link := server.oauth2_install_params):  # else it has no link
        problems += _link_problems(link)
    if problems:
        raise Failure(" ".join(problems))
    own = "on" if application.user_integration_config else "off"
    if application.bot_public:
        return f"the bot is public, and User Install is {own}. {IS_PUBLIC}"
    return f"the bot is private, so only its owner can add it, and User Install is {own}"


def _link_problems(link: discord.AppInstallParams) -> list[str]:
    wanted = []
    if scopes := [each for each in ("bot", "applications.commands") if each not in link.scopes]:
        wanted.append(f"the scope {listing(scopes)}")
    if missing := reach.not_granted(link.permissions):
        wanted.append(f"the permissions {listing(missing)}")
    why = "or the portal's own link adds a bot that cannot keep its cards up to date"
    cure = f"{IS_PUBLIC} If it is meant to be public, then {_DEFAULTS}, add {', and '.join(wanted)}"
    return [f"{cure}, {why}."] if wanted else []


async def commands(bot: Derring) -> str:
    try:
        synced = await command_sync.upload(bot, command_sync.declared(bot))
    except command_sync.SyncRefused as refusal:
        raise Failure(f"{refusal}. Please report this line.") from None
    return f"Discord has all {len(synced)}"


async def gateway(bot: Derring, settings: Settings) -> str:
    recommended, _url, starts = await bot.http.get_bot_gateway()
    shards, left = settings.shard_count or recommended, starts["remaining"]
    if left < shards:
        hours = count(round(starts["reset_after"] / 3_600_000), "hour")
        raise Failure(f"Today's connections are used up. Stop the bot, and wait about {hours}.")
    return f"{count(shards, 'shard')}, and {left} of today's {starts['total']} connections left"


_TITLE = "derring check: this card removes itself"
_HOW_TO_COPY = "With Developer Mode on in Discord's settings, right-click it for Copy Channel ID."


async def check_channel(bot: Derring, channel_id: int, report: Report) -> None:
    tried = _Channel(bot, channel_id)
    if not await report.check("Channel", tried.find()):
        return
    await report.check("Permissions", tried.permissions())
    if reach.lacking(tried.granted, tried.kind, to_post=True):
        return
    for number, (name, card) in enumerate(_cards(bot, channel_id).items()):
        await report.check(name, tried.try_out(card, pin=number == 0))
    await report.check("A card with dice", tried.try_dice())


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
                "The bot cannot see it. Give the bot View Channel there. In a private thread,"
                " mention the bot once. If it is not in that server's list of members, add it"
                f" with {link}"
            ) from None
        if isinstance(found, discord.ForumChannel):
            raise Failure("A forum takes no messages. Give the id of one of its posts.")
        if isinstance(found, discord.CategoryChannel | discord.abc.PrivateChannel):
            raise Failure(f"That is not a server's text channel or thread. {_HOW_TO_COPY}")
        guild = await self._bot.fetch_guild(found.guild.id)
        me = await guild.fetch_member(self._bot.user.id if self._bot.user else 0)
        governing = found.parent_id if isinstance(found, discord.Thread) else found.id
        parent = cast("discord.abc.GuildChannel", await guild.fetch_channel(governing))
        # A text channel's own method drops Attach Files with Send Messages, which no thread needs.
        self.granted = discord.abc.GuildChannel.permissions_for(parent, me)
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

    async def try_dice(self) -> str:
        if not await upload.sync(self._bot, uploads=False):
            raise Failure(
                "Discord does not have all of the dice emoji yet, so dice are shown as text. The"
                " running bot uploads them: leave it on until its log says so, and check again."
            )
        return await self.try_out(Card(_TITLE, [faces.dice([6, 3, 1], 6, dropped=[2])]), pin=False)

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
        "A card with a picture": Card(_TITLE, files=[green]),
        "A card with a portrait": Card(_TITLE, ["Above", RULE, "Below"], portrait=green),
        "A card with a file": Card(_TITLE, files=[File("a.txt", b"Some text")]),
        "The longest card": Card(
            _TITLE, pages.first(["●" * 30 + "w" * 20] * 99, pages.MESSAGE - 99)
        ),
    }
