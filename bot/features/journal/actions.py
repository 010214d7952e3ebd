"""What a member can ask of the journal. A `page` is a title as it was typed, or a page's ref."""

from bot.engine.core.actions import action


@action("journal.write")
class WritePage:
    title: str
    text: str = ""
    kind: str | None = None
    gm_text: str = ""
    webp: str = ""


@action("journal.form")
class OpenPageForm:
    title: str
    kind: str | None = None
    gm_text: str = ""


@action("journal.show")
class ShowJournal:
    search: str = ""
    number: int = 0  # of the list's page; with 0, a search opens the page that has that title


@action("journal.page")
class ShowPage:
    page: str
    part: int = 0  # with any other, it takes the place of the pressed card


@action("journal.reopen")
class OpenEditForm:
    page: str


@action("journal.edit")
class EditPage:
    page: str
    title: str = ""
    kind: str = ""
    text: str = ""
    gm_text: str | None = None


@action("journal.note.form")
class OpenNoteForm:
    page: str


@action("journal.note")
class SetNote:
    page: str
    text: str = ""


@action("journal.delete")
class DeletePage:
    page: str


@action("journal.reveal")
class RevealPage:
    page: str
    character: str | None = None  # one, or several between commas; by default, the table


@action("journal.roll")
class RollTable:
    page: str
    bonus: int = 0
