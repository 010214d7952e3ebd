"""Asking Discord about a server's members."""

from typing import Any

import discord

from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.reach import how_to_add_bot
from rules.refusal import Refusal

_UNKNOWN_MEMBER = 10007


async def has_left(interaction: discord.Interaction[Any], user: int) -> bool:
    """Whether someone has left this server. If Discord cannot say, the command is refused."""
    client: discord.Client = interaction.client
    no_bot_user = Refusal(f"The bot cannot tell who has left. {how_to_add_bot(client)}")
    if client.get_guild(interaction.guild_id or 0) is None:
        raise no_bot_user
    try:
        await client.http.get_member(interaction.guild_id or 0, user)
    except DISCORD_FAILURES as error:
        if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_MEMBER:
            return True
        if isinstance(error, discord.NotFound | discord.Forbidden):
            raise no_bot_user from None
        raise Refusal("Discord did not say whether that member has left. Try again.") from None
    return False
