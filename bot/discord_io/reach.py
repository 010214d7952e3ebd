"""Where the bot can post and edit by itself. Commands also work in channels where it cannot."""

from typing import Any

import discord

from rules.text import listing

# View Channel, Send Messages, Send in Threads, Embed Links, Attach Files, Read History, Pin.
PERMISSIONS = discord.Permissions(2252074691709952)

_VOICE = (discord.ChannelType.voice, discord.ChannelType.stage_voice)


def invite_link(application: int | None) -> str:
    return discord.utils.oauth_url(application or 0, permissions=PERMISSIONS)


def how_to_add_bot(client: discord.Client) -> str:
    return (
        "This server has the bot's commands, but the bot is not a member of it. Someone with Manage"
        f" Server can add it with this link: {invite_link(client.application_id)}"
    )


def obstacle(interaction: discord.Interaction[Any], *, to_post: bool = False) -> str:
    """What keeps the bot from editing its messages in this channel, or posting, and the cure."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        return how_to_add_bot(interaction.client)
    kind = interaction.channel.type if interaction.channel else None
    if missing := lacking(interaction.app_permissions, kind, to_post=to_post):
        return f"Give the bot {listing(missing)} in this channel's permissions."
    return ""


def lacking(
    granted: discord.Permissions, kind: discord.ChannelType | None, *, to_post: bool
) -> list[str]:
    needed = {"View Channel": granted.view_channel}
    if kind in _VOICE:
        needed["Connect"] = granted.connect
    if to_post and is_thread(kind):
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    elif to_post:
        needed["Send Messages"] = granted.send_messages
    return [name for name, has in needed.items() if not has]


def is_thread(kind: discord.ChannelType | None) -> bool:
    return kind is not None and kind.name.endswith("thread")


def pin_obstacle(granted: discord.Permissions, kind: discord.ChannelType | None) -> str:
    if kind in _VOICE:
        return "A voice channel's chat has no pins."
    return "" if granted.pin_messages else "Give the bot the Pin Messages permission here."


def is_lasting(error: BaseException) -> bool:
    """Whether Discord would refuse the same request again. Repeating those risks a ban."""
    return isinstance(error, discord.HTTPException) and 400 <= error.status < 429
