"""From Discord's interactions to the engine's callers and presses."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import discord

from bot.discord_io import reach, redraws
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
        is_hidden=partial(_is_hidden, interaction),
        obstacle=partial(_obstacle, interaction),
    )


def _obstacle(interaction: discord.Interaction[Any], channel_id: int) -> str:
    if channel_id == interaction.channel_id:
        return reach.obstacle(interaction, to_post=True)
    known: reach.Reach = interaction.client.live_cards.reach
    return known.obstacle(interaction.guild_id or 0, channel_id)


def _is_here(interaction: discord.Interaction[Any], channel_id: int) -> bool:
    return channel_id in (interaction.channel_id, getattr(interaction.channel, "parent_id", None))


def _is_hidden(interaction: discord.Interaction[Any], channel_id: int) -> bool:
    """Discord gives such a channel one overwrite, against everyone. discord.py drops its flag."""
    channel = interaction.guild.get_channel(channel_id) if interaction.guild else None
    if channel is None or interaction.permissions.administrator:
        return False
    if _is_here(interaction, channel_id) or channel.permissions_for(channel.guild.me).view_channel:
        return False
    return [each.id for each in channel.overwrites] == [channel.guild.id]


def _can_view(interaction: discord.Interaction[Any], channel_id: int) -> bool | None:
    """Discord lists no archived thread, and does not say who is in a private one."""
    guild, member = interaction.guild, interaction.user
    if _is_here(interaction, channel_id) and guild and guild.get_channel(channel_id):
        return True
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


def channel_facts(
    interaction: discord.Interaction[Any], channel_id: int, granted: discord.Permissions
) -> dict[str, bool]:
    """Return what linking must know of a channel, in which the caller has these permissions."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    here = caller_of(interaction).places[-1]
    return {
        "manages_it": granted.manage_channels,
        "is_open": is_open(guild.get_channel(channel_id) if guild else None),
        "here_is_open": is_open(guild.get_channel(here) if guild else None),
    }


def press_of(interaction: discord.Interaction[Any]) -> Press:
    data: Any = interaction.data
    boxes = (label["component"] for label in data.get("components", ()))
    press = Press(
        id=data["custom_id"],
        values=[redraws.untagged(value) for value in data.get("values", ())],
        fields={box["custom_id"]: box.get("value") or "" for box in boxes},
        is_select=data.get("component_type") == discord.ComponentType.select.value,
    )
    if data.get("component_type") == discord.ComponentType.channel_select.value:
        picked = data["resolved"]["channels"][press.values[0]]
        granted = discord.Permissions(int(picked.get("permissions", 0)))
        facts = channel_facts(interaction, int(picked["id"]), granted)
        press = press._replace(is_select=True, of_channel=facts)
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
