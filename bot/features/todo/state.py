"""A table's reminders, and the members who have muted theirs."""

from collections.abc import Iterable

from pydantic import Field

from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.live.waits import Wait
from rules.model import Model


class Reminders(Model):
    after: int  # seconds
    skip_after: int | None = None  # seconds, also from when the wait began
    sent: dict[str, int] = Field(default_factory=dict)  # Unix times, by the key of the wait

    def reminder_due(self, wait: Wait) -> int | None:
        return None if self._was_sent(wait) else wait.since + self.after

    def skip_due(self, wait: Wait) -> int | None:
        """A late reminder makes the skip as late, so nobody is skipped without warning."""
        if not (self.skip_after and wait.skip and self._was_sent(wait)):
            return None
        return max(wait.since, self.sent[wait.key] - self.after) + self.skip_after

    def next_due(self, wait: Wait) -> int | None:
        return self.reminder_due(wait) or self.skip_due(wait)

    def put_off(self, waits: Iterable[Wait], seconds: int) -> "Reminders":
        """Return these with the skip of each wait that has had its reminder that much later."""
        later = {wait.key: self.sent[wait.key] + seconds for wait in waits if self._was_sent(wait)}
        return self.but(sent=self.sent | later)

    def _was_sent(self, wait: Wait) -> bool:
        return self.sent.get(wait.key, 0) > wait.since


class Muted(Model):
    pass


REMINDERS = DocumentType("reminders", Reminders)
MUTED = DocumentType("muted", Muted, per="member", undoable=False)


def is_muted(context: Context, user: int) -> bool:
    return MUTED.get(context, str(user)) is not None
