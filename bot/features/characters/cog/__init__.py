"""Looking after characters of any game."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cards.card import Action
from bot.discord_io.autocomplete import Playable, Suggested, Target, Visible, for_person
from bot.discord_io.respond import Interaction, respond
from bot.engine.play.guides import ShowSheet
from bot.engine.play.seating import SeatCharacter
from bot.features.characters import autocomplete
from bot.features.characters.actions import (
    BrowseFields,
    EditField,
    ExportCharacter,
    GiveCharacter,
    ListCharacters,
    MakeNpc,
    OpenNoteForm,
    RenameCharacter,
    RestoreCharacter,
    RetireCharacter,
    RevealNpc,
    UnseatCharacter,
    WriteNote,
)
from bot.features.characters.cog.fetching import as_owner, importing, portraying
from rules.refusal import Refusal

Retired = Transform[str, Suggested(autocomplete.RETIRED)]
FieldName = Transform[str, Suggested(autocomplete.FIELDS)]
FieldValue = Transform[str, Suggested(autocomplete.VALUES)]


class Character(commands.GroupCog):
    """Your characters, in any game."""

    def __init__(self) -> None:
        self._downloading = asyncio.Semaphore(2)

    @app_commands.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """List your characters in this server. A GM sees the table's NPCs too."""
        await respond(interaction, ListCharacters())

    @app_commands.command()
    async def use(self, interaction: Interaction, character: Playable) -> None:
        """Seat one of your characters at this table, and make it your active one.

        Args:
            character: Which character
        """
        await respond(interaction, SeatCharacter(character=character))

    @app_commands.command()
    async def leave(self, interaction: Interaction, character: Playable | None = None) -> None:
        """Give up your character's seat at its table. You keep the sheet."""
        await respond(interaction, as_owner(interaction, UnseatCharacter(character=character)))

    @app_commands.command()
    async def rename(
        self, interaction: Interaction, name: str, character: Playable | None = None
    ) -> None:
        """Change a character's name.

        Args:
            name: The new name
        """
        await respond(
            interaction, as_owner(interaction, RenameCharacter(character=character, name=name))
        )

    @app_commands.command()
    async def note(
        self,
        interaction: Interaction,
        text: str | None = None,
        character: Playable | None = None,
        add: bool = False,
        secret: bool = False,
    ) -> None:
        """Keep a note on the sheet, such as a description or a debt.

        Args:
            text: The new note. Leave it out to edit or remove the present one
            add: Add the text to the note, instead of replacing it
            secret: Write in a second note, which only the table's GM can read
        """
        action: Action = OpenNoteForm(character=character, secret=secret, add=add)
        if text:
            action = WriteNote(character=character, text=text, secret=secret, add=add)
        await respond(interaction, action)

    @app_commands.command()
    async def portrait(
        self,
        interaction: Interaction,
        image: discord.Attachment | None = None,
        character: Playable | None = None,
        remove: bool = False,
    ) -> None:
        """Give a character a picture, for their sheet and for what they say.

        Args:
            image: A photo or any other picture
            remove: Take the portrait away instead
        """
        await respond(interaction, portraying(image, character, self._downloading, remove=remove))

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        field: FieldName | None = None,
        value: FieldValue | None = None,
        character: Playable | None = None,
    ) -> None:
        """Correct anything on a sheet. The table sees the change.

        Args:
            field: What to change. Leave it out to choose from a list
            value: What it should be now
        """
        if value:
            await respond(interaction, EditField(character=character, field=field, value=value))
        else:
            await respond(
                interaction, BrowseFields(character=character, field=field, by_command=True)
            )

    @app_commands.command()
    async def give(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        character: Playable | None = None,
        npc: bool = False,
    ) -> None:
        """Offer a character to another member, or make it one of the GM's NPCs.

        Args:
            member: Its new owner
            npc: Make it an NPC instead. Its owner must agree, unless they have left the server
        """

        async def offer() -> Action:
            if npc == bool(member):
                raise Refusal("Choose its new owner in the member option, or else set npc.")
            if member is None:
                return await as_owner(interaction, MakeNpc(character=character))
            gift = GiveCharacter(character=character, to=member.id)
            await for_person(member, gift)
            return await as_owner(interaction, gift)

        await respond(interaction, offer())

    @app_commands.command()
    async def retire(self, interaction: Interaction, character: Playable | None = None) -> None:
        """Put a character or an NPC aside. It can be restored."""
        await respond(interaction, as_owner(interaction, RetireCharacter(character=character)))

    @app_commands.command()
    async def restore(
        self, interaction: Interaction, character: Retired | None = None, name: str | None = None
    ) -> None:
        """Bring a retired character back, at this table.

        Args:
            character: Which retired character
            name: A new name, if its old one has been taken
        """
        await respond(interaction, RestoreCharacter(which=character, name=name))

    @app_commands.command()
    async def reveal(
        self, interaction: Interaction, character: Target | None = None, secret: bool = False
    ) -> None:
        """GM: make an NPC's numbers public.

        Args:
            character: Which NPC
            secret: Make them secret again instead
        """
        await respond(interaction, RevealNpc(target=character, secret=secret))

    @app_commands.command()
    async def export(self, interaction: Interaction, character: Playable | None = None) -> None:
        """Save a character as a file that you can read, edit and import."""
        await respond(interaction, ExportCharacter(character=character))

    @app_commands.command(name="import")
    async def import_file(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: str | None = None,
        npc: bool | None = None,
    ) -> None:
        """Load an exported file as a new character at this table.

        Args:
            file: The JSON file
            name: Another name than the one in the file
            npc: For a GM: whether to make it an NPC. Unsaid, the file decides
        """
        await respond(interaction, importing(file, name, npc))


class Sheet(commands.Cog):
    @app_commands.command()
    async def sheet(self, interaction: Interaction, character: Visible | None = None) -> None:
        """Open a character's sheet in private: its rolls, belongings, conditions and more."""
        await respond(interaction, ShowSheet(character=character, private=True))


COGS = (Character, Sheet)
