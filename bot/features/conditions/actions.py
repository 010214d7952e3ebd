"""Adding, showing and ending conditions."""

from bot.engine.core.actions import Acting, action


@action("condition")
class AddCondition:
    character: Acting | None
    name: str
    modifier: str | None = None
    applies_to: str | None = None
    until: str | None = None
    is_new: bool = False  # though its name is like another's


@action("condition.lift")
class LiftCondition:
    character: Acting | None
    name: str = ""


@action("condition.show")
class ShowCondition:
    character: Acting
    name: str


@action("condition.list")
class ShowConditions:
    character: Acting | None = None


@action("condition.round")
class PassRound:
    """For those who are in no fight, whose rounds nothing else counts."""


@action("condition.scene")
class EndScene:
    """For those who are in no fight."""
