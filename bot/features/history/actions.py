"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import Acting, Aimed, action


@action("log")
class ShowLog:
    target: Aimed | None = None
    actor: int | None = None
    before: int | None = None  # an interaction
    paging: bool = False


@action("log.download")
class DownloadLog:
    target: Aimed | None = None
    actor: int | None = None
    before: int | None = None


@action("undo")
class Undo:
    character: Acting | None = None
    interaction: int | None = None  # the change that was picked from a list


@action("recap")
class ShowRecap:
    after: int | None = None  # for a later page, the last interaction on the one before
    since: str | None = None  # as it was typed
    latest: bool = False  # skip to the last page


@action("recap.earlier")
class ShowEarlier:
    before: int | None = None  # an interaction


@action("transcript")
class DownloadTranscript:
    after: int | None = None  # for a later part, the last interaction in the one before
