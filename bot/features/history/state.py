"""How far each member has caught up."""

from bot.engine.core.documents import DocumentType
from rules.model import Model


class Bookmark(Model):
    after: int  # the interaction of the last entry that a recap has covered


BOOKMARK = DocumentType("bookmark", Bookmark, per="member", undoable=False)
