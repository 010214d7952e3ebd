"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import action


@action("macro.save")
class SaveMacro:
    name: str
    dice: str


@action("macro.delete")
class DeleteMacro:
    name: str


@action("macro.list")
class ListMacros:
    page: int = 1


@action("roll")
class RollDice:
    dice: str
    name: str = ""


@action("odds")
class ShowOdds:
    dice: str
