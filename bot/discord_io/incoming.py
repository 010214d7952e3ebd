"""From Discord's interactions to the engine's callers and presses."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import discord

from bot.discord_io import redraws
from bot.engine.core.controls import Press
from bot.engine.core.tables import Caller


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    channel, permissions = interaction.channel, interaction.permissions
    thread = channel if isinstance(channel, discord.Thread) else None
    return Caller(
        interaction=interaction.id,
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        user=interaction.user.id,
        parent=thread.parent_id if thread else None,
        manages_channel=permissions.manage_channels,
        manages_server=permissions.manage_guild,
        in_private_thread=thread.is_private() if thread else False,
        can_view=partial(_can_view, interaction),
    )


def _can_view(interaction: discord.Interaction[Any], channel_id: int) -> bool | None:
    """Discord lists no archived thread, and does not say who is in a private one."""
    guild, member = interaction.guild, interaction.user
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if channel is None or not isinstance(member, discord.Member):
        return None
    if not isinstance(channel, discord.Thread):
        return channel.permissions_for(member).view_channel
    if channel.parent is None:
        return None
    granted = channel.parent.permissions_for(member)
    if granted.view_channel and channel.is_private() and not granted.manage_threads:
        return None
    return granted.view_channel


def is_open(channel: discord.abc.GuildChannel | None) -> bool:
    """Whether everyone in the server can view it."""
    return channel is None or channel.permissions_for(channel.guild.default_role).view_channel


def press_of(interaction: discord.Interaction[Any]) -> Press:
    data: Any = interaction.data
    boxes = (label["component"] for label in data.get("components", ()))
    press = Press(
        id=data["custom_id"],
        values=[redraws.untagged(value) for value in data.get("values", ())],
        fields={box["custom_id"]: box.get("value") or "" for box in boxes},
        is_select=data.get("component_type") == discord.ComponentType.select.value,
    )
    if (message := interaction.message) is None:
        return press
    return press._replace(
        message=message.id,
        on_private=message.flags.ephemeral,
        siblings=list(_custom_ids(message.components)),
        days_old=(interaction.created_at - (message.edited_at or message.created_at)).days,
    )


def _custom_ids(components: Iterable[Any]) -> Iterator[str]:
    for component in components:
        if custom_id := getattr(component, "custom_id", None):
            yield custom_id
        else:
            yield from _custom_ids(getattr(component, "children", ()))
