"""What a member can ask for. See `ActionType` for what must never change."""

from typing import Literal

from bot.engine.core.actions import action

Scope = Literal["me", "server"]
Stage = Literal["documents", "changes", "entries", "links"]


@action("data.export")
class ExportData:
    scope: Scope = "me"
    before: int | None = None


@action("data.forget")
class ConfirmErasure:
    scope: Scope = "me"


@action("data.cancel")
class CancelErasure:
    pass


@action("data.erase")
class Erase:
    scope: Scope
    asker: int
    asked_at: int


@action("data.erase.step")
class EraseStep:
    """A timer's action: the next short step of erasing a member."""

    timer: str  # its name
    member: int
    characters: tuple[str, ...]  # their keys
    last: int | None = None  # the newest entry to look at, once it is known
    stage: Stage = "documents"
    after_key: str = ""
    after_number: int = 0


@action("data.erase.server.step")
class EraseServerStep:
    last: int
