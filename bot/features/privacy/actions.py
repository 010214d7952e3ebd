"""What a member can ask for. See `ActionType` for what must never change."""

from typing import Literal

from bot.engine.actions import action

Scope = Literal["me", "server"]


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
