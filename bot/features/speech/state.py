"""A speech, as it is kept for as long as it can be edited. The log has its own copy."""

from bot.engine.core.documents import DocumentType
from bot.engine.core.versions import same
from rules.model import Model

EDITABLE_DAYS = 30


class InlineRoll(Model):
    typed: str  # what stood between the brackets
    result: str  # takes their place in the text
    working: tuple[str, ...]  # lines below the text


class Speech(Model):
    speaker: int
    channel: int
    character: str  # a ref
    text: str
    rolls: tuple[InlineRoll, ...] = ()
    changes: tuple[str, ...] = ()  # what its rolls did to the sheet
    first_text: str = ""  # the words with which its dice were rolled, once they have been edited


SPEECH = DocumentType(
    "speech",
    Speech,
    per="member",
    undoable=False,
    kept_seconds=EDITABLE_DAYS * 86_400,
    upgrades=[same],
)
