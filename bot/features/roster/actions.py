"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import Aimed, action


@action("roster.show")
class ShowRoster:
    pass


@action("roster.page")
class ShowRosterPage:
    number: int


@action("roster.pin")
class PinRoster:
    pass


@action("roster.unpin")
class UnpinRoster:
    pass


@action("roster.remove")
class RemoveFromTable:
    target: Aimed
