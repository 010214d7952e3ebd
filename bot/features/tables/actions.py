"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.actions import Aimed, action


@action("gm.add")
class AddGm:
    user: int


@action("gm.remove")
class RemoveGm:
    user: int


@action("houserule.show")
class ShowHouseRules:
    rule: str | None = None


@action("houserule.set")
class SetHouseRule:
    rule: str | None
    value: str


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
