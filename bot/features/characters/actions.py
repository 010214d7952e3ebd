"""What a member can do with a character of any game."""

from bot.engine.core.actions import Acting, Aimed, action


@action("character.list")
class ListCharacters:
    page: int = 0


@action("character.note.form")
class OpenNoteForm:
    character: Acting | None
    secret: bool = False
    add: bool = False


@action("character.note")
class WriteNote:
    character: Acting | None
    text: str
    secret: bool = False
    add: bool = False


@action("character.portrait")
class SetPortrait:
    character: Acting | None
    webp: str  # in base64; nothing removes it


@action("sheet.print")
class PrintSheet:
    character: Acting


@action("character.reveal")
class RevealNpc:
    target: Aimed | None
    secret: bool = False


@action("edit.browse")
class BrowseFields:
    character: Acting | None
    field: str | None = None
    by_command: bool = False  # so a form may open at once, as it may not from a select


@action("edit.form")
class OpenFieldForm:
    character: Acting
    field: str


@action("edit")
class EditField:
    character: Acting | None
    field: str | None
    value: str
    agreed: str = ""  # see `gains.require_agreement`


@action("character.leave")
class UnseatCharacter:
    character: Acting | None
    departed: int | None = None


@action("character.rename")
class RenameCharacter:
    character: Acting | None
    name: str
    departed: int | None = None


@action("character.give")
class GiveCharacter:
    character: Acting | None
    to: int
    departed: int | None = None


@action("character.handover")
class MakeNpc:
    character: Acting | None
    departed: int | None = None


@action("character.handover.review")
class ReviewNpcOffer:
    character: Acting


@action("character.handover.answer")
class AnswerNpcOffer:
    character: Acting
    table_id: int
    agreed: bool


@action("character.companions")
class ShowCompanions:
    pass


@action("character.companion.leader")
class ChooseLeader:
    character: Acting | None = None


@action("character.retire")
class RetireCharacter:
    character: Acting | None
    departed: int | None = None


@action("character.restore")
class RestoreCharacter:
    which: str | None = None
    name: str | None = None
    agreed: str = ""


@action("character.export")
class ExportCharacter:
    character: Acting | None


@action("character.import")
class ImportCharacter:
    game: str
    name: str
    note: str
    sheet: str
    npc: bool
    sheet_version: int = 1
    extras: str = "{}"


@action("character.delete")
class DeleteRetired:
    which: str = ""
    confirmed: bool = False
