"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import action


@action("session.start")
class StartSession:
    title: str = ""
    after: int = 0  # the number of a session that was never ended, and is to be left behind


@action("session.end")
class ChooseEnding:
    """Shows the GM's card. The arguments are what has been chosen on it so far."""

    number: int = 0  # the session's; with 0, nothing is chosen yet
    awards: list[str] | None = None  # by key
    refills: list[str] | None = None  # by label
    amounts: dict[str, int] | None = None  # by an award's key


@action("session.amount.form")
class OpenAmountForm:
    chosen: ChooseEnding
    award: str


@action("session.amount")
class SetAmount:
    chosen: ChooseEnding
    award: str
    each: str = ""


@action("session.summary")
class OpenSummaryForm:
    chosen: ChooseEnding


@action("session.close")
class CloseSession:
    chosen: ChooseEnding
    summary: str = ""
