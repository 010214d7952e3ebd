"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import action


@action("todo")
class ShowTodo:
    page: int = 0  # 0 is the first, in a message of its own


@action("todo.answer")
class AnswerWait:
    table_id: int
    wait: str


@action("todo.nudge")
class Nudge:
    table_id: int
    wait: str


@action("todo.skip")
class SkipWait:
    table_id: int
    wait: str


@action("away.set")
class SetAway:
    away: bool


@action("away.show")
class ShowWhoIsAway:
    pass


@action("away.player")
class SetPlayerAway:
    away: bool
    user: int = 0


@action("reminders.show")
class ShowReminders:
    pass


@action("reminders.set")
class SetReminders:
    after: str | None
    skip_after: str | None


@action("reminders.mute")
class MuteReminders:
    muted: bool


@action("reminders.check")
class CheckWaits:
    """A table's timer."""


@action("reminders.send")
class RemindChannel:
    """The timer of a channel in which a reminder or a skip is due."""


@action("reminders.delivered")
class NoteReminded:
    """Discord has taken the reminder of these waits, which was made at that Unix time."""

    waits: list[str]
    at: int
