"""A pack that has been previewed, and waits for Add."""

from bot.engine.core.documents import DocumentType
from rules.model import Model


class Previewed(Model):
    interaction: int
    table_id: int
    pack: str  # as JSON


PREVIEWED = DocumentType(
    "pack_preview", Previewed, per="member", undoable=False, kept_seconds=86_400
)
