"""What can be checked with the token alone."""

import discord

from bot.app.check.report import Failure
from bot.app.client import Derring
from bot.app.settings import NO_TOKEN, TOKEN_REJECTED, Settings
from bot.discord_io import command_sync, reach
from rules.text import count, listing
from storage.address import file_of
from storage.errors import Unavailable, Unusable, reason

_DEFAULTS = "In the portal, under Installation, Default Install Settings, Guild Install"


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
    elif link := server.oauth2_install_params:
        problems += _link_problems(link)
    if problems:
        raise Failure(" ".join(problems))
    own = "on" if application.user_integration_config else "off"
    return f"servers can add the bot, and User Install is {own}"


def _link_problems(link: discord.AppInstallParams) -> list[str]:
    wanted = []
    if scopes := [each for each in ("bot", "applications.commands") if each not in link.scopes]:
        wanted.append(f"the scope {listing(scopes)}")
    if missing := reach.not_granted(link.permissions):
        wanted.append(f"the permissions {listing(missing)}")
    why = "or the portal's own link adds a bot that cannot keep its cards up to date"
    return [f"{_DEFAULTS}, add {', and '.join(wanted)}, {why}."] if wanted else []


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
