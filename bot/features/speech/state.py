"""A speech, as it is kept for as long as it can be edited. The log has its own copy."""

from bot.engine.core.documents import DocumentType
from bot.engine.core.versions import same
from rules.model import Model

EDITABLE_DAYS = 30
NARRATOR = "Narrator"


class InlineRoll(Model):
    typed: str  # what stood between the brackets
    result: str  # takes their place in the text
    working: tuple[str, ...]  # lines below the text


class Speech(Model):
    speaker: int
    channel: int
    character: str  # a ref; empty for a voice
    text: str
    rolls: tuple[InlineRoll, ...] = ()
    changes: tuple[str, ...] = ()  # what its rolls did to the sheet
    first_text: str = ""  # the words with which its dice were rolled, once they have been edited
    voice: str = ""
    to: str = ""  # for a whisper, the names of those who hear it
    links: tuple[str, ...] = ()  # what stood between brackets as the title of a page


class Voices(Model):
    recent: tuple[str, ...]  # the latest first


class Unread(Model):
    """Who has yet to read a whisper. With no members, it is for a table's unnamed GM."""

    members: tuple[int, ...]
    channel: int
    secluded: bool
    since: int


SPEECH = DocumentType(
    "speech",
    Speech,
    per="member",
    undoable=False,
    kept_seconds=EDITABLE_DAYS * 86_400,
    upgrades=[same, same],
)
VOICES = DocumentType("voices", Voices, per="member", undoable=False)
UNREAD = DocumentType("whisper", Unread, undoable=False, kept_seconds=EDITABLE_DAYS * 86_400)
