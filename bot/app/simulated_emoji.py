"""The bot's emoji at a simulated Discord, which keeps their names but not their pictures."""

import discord
from simcord.backend.cdn import CDN_BASE

from bot.discord_io.emoji.shapes import png
from bot.discord_io.emoji.upload import wanted


async def preview_assets(client: discord.Client) -> dict[str, tuple[str, bytes]]:
    """The picture of each emoji that was uploaded, by its address, for the simulator's page."""
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.id}.png", png(wanted()[emoji.name][1]))
        for emoji in await client.fetch_application_emojis()
    }
