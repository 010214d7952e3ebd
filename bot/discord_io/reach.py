"""Where the bot can post and edit by itself. Commands also work in channels where it cannot."""

from typing import Any

import discord

from rules.text import listing

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "pin_messages": "Pin Messages",
}

PERMISSIONS = discord.Permissions(**dict.fromkeys(_NAMES, True))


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
    needed = ["view_channel"]
    if to_post:
        needed.append("send_messages_in_threads" if is_thread(kind) else "send_messages")
    missing = [_NAMES[name] for name in needed if not getattr(granted, name)]
    return [*missing, "Connect"] if is_voice(kind) and not granted.connect else missing


def not_granted(granted: discord.Permissions) -> list[str]:
    """Those that the invite link asks for, and that these lack."""
    lacked = [shown for name, shown in _NAMES.items() if not getattr(granted, name)]
    return [] if granted.administrator else lacked


def is_voice(kind: discord.ChannelType | None) -> bool:
    return kind in (discord.ChannelType.voice, discord.ChannelType.stage_voice)


def is_thread(kind: discord.ChannelType | None) -> bool:
    return kind is not None and kind.name.endswith("thread")


def pin_obstacle(granted: discord.Permissions, kind: discord.ChannelType | None) -> str:
    if is_voice(kind):
        return "A voice channel's chat has no pins."
    return "" if granted.pin_messages else "Give the bot the Pin Messages permission here."


def is_lasting(error: BaseException) -> bool:
    """Whether Discord would refuse the same request again. Repeating those risks a ban."""
    return isinstance(error, discord.HTTPException) and 400 <= error.status < 429
