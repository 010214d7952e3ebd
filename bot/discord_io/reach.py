"""Where the bot can post and edit by itself. Commands also work in channels where it cannot."""

from typing import Any

import discord

from bot.engine.core.tables import FORUM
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

_MENTION_IT = "@mention the bot once in the private thread, which adds it."
_LET_IT_IN = (
    "Give the bot View Channel and Send Messages there. In a private thread, @mention it once."
)


def invite_link(application: int | None) -> str:
    return discord.utils.oauth_url(application or 0, permissions=PERMISSIONS)


def how_to_add_bot(client: discord.Client) -> str:
    return (
        "This server has the bot's commands, but the bot is not a member of it. Someone with Manage"
        f" Server can add it with this link: {invite_link(client.application_id)}"
    )


def obstacle(interaction: discord.Interaction[Any], *, to_post: bool = False) -> str:
    """What keeps the bot from editing its messages in this channel, or posting, and the cure."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None:
        return how_to_add_bot(interaction.client)
    channel, granted = interaction.channel, interaction.app_permissions
    kind = channel.type if channel else None
    if missing := lacking(granted, kind, to_post=to_post):
        return f"Give the bot {listing(missing)} in this channel's permissions."
    # Discord lists a private thread for the bot only once the bot is in it.
    is_listed = guild.get_thread(interaction.channel_id or 0) is not None
    if kind is discord.ChannelType.private_thread and not (is_listed or granted.manage_threads):
        return _MENTION_IT
    return ""


class Reach:
    """What is known, without asking Discord, about posting and editing in any channel."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._unlisted: dict[int, dict[int, str]] = {}  # cures, by server and then channel

    def obstacle(self, guild_id: int, channel_id: int, *, to_post: bool = True) -> str:
        """Return the cure, or "" if nothing is known to be in the way."""
        if (guild := self._client.get_guild(guild_id)) is None:
            return how_to_add_bot(self._client) if self._client.is_ready() else ""
        channel = guild.get_channel_or_thread(channel_id)
        governing = channel.parent if isinstance(channel, discord.Thread) else channel
        if channel is None or governing is None:
            return self._unlisted.get(guild_id, {}).get(channel_id, "") if to_post else ""
        if isinstance(channel, discord.ForumChannel):
            return FORUM
        if missing := lacking(governing.permissions_for(guild.me), channel.type, to_post=to_post):
            return f"Give the bot {listing(missing)} in that channel's permissions."
        return ""

    def note_use(self, interaction: discord.Interaction[Any]) -> None:
        """Take an interaction's word for a thread, which Discord may not list."""
        if isinstance(thread := interaction.channel, discord.Thread):
            self.forget(thread)
            if cure := obstacle(interaction, to_post=True):
                elsewhere = cure.replace("this channel", "that channel")
                self._unlisted.setdefault(thread.guild.id, {})[thread.id] = elsewhere

    def note_failure(self, guild: int, channel: int, error: Exception) -> str:
        """Remember a refused post, so that it is not tried again. Return the cure."""
        if not isinstance(error, discord.NotFound | discord.Forbidden):
            return "Discord did not take the message just then."
        cure = _LET_IT_IN if isinstance(error, discord.Forbidden) else "It has been deleted."
        self._unlisted.setdefault(guild, {})[channel] = cure
        return cure

    def forget(self, thread: discord.Thread) -> None:
        self._unlisted.get(thread.guild.id, {}).pop(thread.id, None)

    def note_new_permissions(self, guild: int) -> None:
        """They may have let the bot into an archived thread, so each is worth another try."""
        cures = self._unlisted.pop(guild, {})
        if unjoined := {thread: cure for thread, cure in cures.items() if cure == _MENTION_IT}:
            self._unlisted[guild] = unjoined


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
