"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.actions import Aimed, action


@action("log")
class ShowLog:
    target: Aimed | None = None
    actor: int | None = None
    before: int | None = None
    paging: bool = False


@action("log.download")
class DownloadLog:
    target: Aimed | None = None
    actor: int | None = None
    before: int | None = None


@action("undo")
class Undo:
    pass
