"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import Acting, Aimed, action


@action("ask")
class AskForRoll:
    roll: str | None
    target: Aimed | None
    number: int | None
    reason: str | None
    damage: str | None = None
    half: bool = False
    hidden: bool = False
    clock: str | None = None


@action("ask.results")
class ShowResults:
    key: str


@action("ask.answer")
class AnswerRequest:
    key: str
    character: Acting | None = None
    chosen: str = ""
    extras: list[str] | None = None
    offer_extras: bool = False


@action("ask.close")
class CloseRequest:
    key: str


@action("ask.skip")
class SkipAnswer:
    key: str
    target: Aimed
