"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import action


@action("gm.add")
class AddGm:
    user: int


@action("gm.remove")
class RemoveGm:
    user: int


@action("houserule.show")
class ShowHouseRules:
    rule: str | None = None
    page: int = 0  # 0 is the first, in a message of its own


@action("houserule.set")
class SetHouseRule:
    rule: str | None
    value: str


@action("table.show")
class ShowTable:
    pass


@action("table.link")
class LinkChannel:
    channel: int
    prep: bool | None
    manages_it: bool  # the caller has Manage Channels there
    is_open: bool  # everyone in the server can view it
    here_is_open: bool  # and so they can the caller's channel
    asked_at: int | None = None  # given once the GM has been asked


@action("table.link.cancel")
class CancelLink:
    pass


@action("table.copies")
class CopyRollsHere:
    pass


@action("table.unlink")
class UnlinkChannel:
    channel: int


@action("table.unlink.deleted")
class UnlinkDeleted:
    pass


@action("npc.elsewhere")
class ListNpcsElsewhere:
    page: int = 0


@action("npc.fetch")
class FetchNpcs:
    refs: list[str]
    copy: bool
