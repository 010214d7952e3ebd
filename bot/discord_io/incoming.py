"""From Discord's interactions to the engine's callers and presses."""

from collections.abc import Iterable, Iterator
from typing import Any

import discord

from bot.discord_io import selects
from bot.engine.controls import Press
from bot.engine.tables import Caller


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
    )


def press_of(interaction: discord.Interaction[Any]) -> Press:
    data: Any = interaction.data
    boxes = (label["component"] for label in data.get("components", ()))
    press = Press(
        id=data["custom_id"],
        values=[selects.untagged(value) for value in data.get("values", ())],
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
