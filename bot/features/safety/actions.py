"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import action
from bot.engine.core.anonymity import Anonymous


@action("pause")
class Pause(Anonymous):
    openly: bool = False  # as a reply, which shows who asked


@action("pause.go_on")
class GoOn:
    channel: int
    since: int


@action("lines.show")
class ShowLines:
    pass


@action("lines.form")
class OpenTopicForm:
    veil: bool


@action("lines.add")
class AddTopic(Anonymous):
    veil: bool
    topic: str = ""


@action("lines.remove")
class RemoveTopic:
    key: str = ""
