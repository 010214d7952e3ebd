"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import Aimed, action


@action("refresh.menu")
class ChooseRefills:
    target: Aimed | None = None


@action("refresh")
class Refill:
    what: str
    target: Aimed | None = None


@action("refresh.ticked")
class RefillTicked:
    labels: list[str]
    target: Aimed | None = None
