"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.actions import Acting, Aimed, action


@action("ask")
class AskForRoll:
    roll: str | None
    target: Aimed | None
    number: int | None
    reason: str | None


@action("ask.answer")
class AnswerRequest:
    key: str
    character: Acting | None = None
    chosen: str = ""


@action("ask.close")
class CloseRequest:
    key: str


@action("ask.skip")
class SkipAnswer:
    key: str
    target: Aimed
