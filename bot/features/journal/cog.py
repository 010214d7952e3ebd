"""/journal."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cards.card import Action
from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.features.journal import autocomplete
from bot.features.journal.actions import OpenPageForm, RevealPage, ShowJournal, WritePage
from bot.features.journal.state import LONGEST_TEXT, Kind
from bot.features.pictures.uploads import MOST_MEGABYTES, page_picture_from
from rules.refusal import Refusal
from rules.text import NAME_LIMIT

Title = Transform[str, Suggested(autocomplete.TITLES)]
Readers = Transform[str, Suggested(autocomplete.party_list("character"))]
Text = Range[str, 1, LONGEST_TEXT]


class Journal(commands.GroupCog):
    """People, places, clues, handouts and random tables."""

    def __init__(self) -> None:
        self._scaling = asyncio.Lock()  # so that two large pictures are never in memory together

    @app_commands.command()
    async def write(
        self,
        interaction: Interaction,
        title: Range[str, 1, NAME_LIMIT],
        text: Text | None = None,
        kind: Kind | None = None,
        image: discord.Attachment | None = None,
        gm_text: Text | None = None,
    ) -> None:
        """Add a page, which no other player sees until you reveal it.

        Args:
            title: What the page is called
            text: What it says. Leave it out for paragraphs
            kind: A table is a list to roll on, with an entry between each pair of semicolons
            image: A map or a handout: PNG, JPEG or WebP
            gm_text: For a GM: words that no player is ever shown
        """
        page = WritePage(title=title, text=text or "", kind=kind, gm_text=gm_text or "")
        if image:
            await respond(interaction, self._with_picture(page, image))
        elif text:
            await respond(interaction, page)
        else:
            await respond(interaction, OpenPageForm(title=title, kind=kind, gm_text=page.gm_text))

    @app_commands.command()
    async def show(self, interaction: Interaction, page: Title | None = None) -> None:
        """List, search or open the pages that you may read.

        Args:
            page: A title, or words to search for
        """
        await respond(interaction, ShowJournal(search=page or ""))

    @app_commands.command()
    async def reveal(
        self, interaction: Interaction, page: Title, character: Readers | None = None
    ) -> None:
        """Show a page to the table, or to some characters.

        Args:
            page: Its title
            character: Who may read it, with commas between names. Leave it out for everyone
        """
        await respond(interaction, RevealPage(page=page, character=character))

    async def _with_picture(self, page: WritePage, image: discord.Attachment) -> Action:
        if image.size > MOST_MEGABYTES * 2**20:
            raise Refusal(f"A picture can be {MOST_MEGABYTES} MB at most.")
        async with self._scaling:
            try:
                content = await image.read()
            except DISCORD_FAILURES:
                raise Refusal("Discord did not hand over that file. Attach it again.") from None
            return replace(page, webp=await asyncio.to_thread(page_picture_from, content))


COGS = (Journal,)
