"""A table's latest game session, as it is stored."""

from bot.engine.core.documents import DocumentType
from rules.model import Model


class GameSession(Model):
    number: int
    title: str = ""
    started: int  # the id of the interaction that started it
    previous_started: int | None = None  # the same, for the session before
    ended: bool = False
    summary: str = ""  # the ref of the journal page that was written at its end

    @property
    def heading(self) -> str:
        return f"Session {self.number}: {self.title}" if self.title else f"Session {self.number}"


SESSION = DocumentType("session", GameSession)
