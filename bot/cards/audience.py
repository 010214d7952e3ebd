"""Who may see something. The engine's `audiences.includes` says whether a member is included."""

from typing import NamedTuple


class Audience(NamedTuple):
    """A table's GMs, and whoever else is given here. With nothing given, it is the GMs alone."""

    members: tuple[int, ...] = ()
    table: bool = False  # everyone who can view any of the table's channels
    channel: int | None = None  # everyone who can view this channel
    # The channel is for prep or is a private thread, so only a member who is in it now counts.
    secluded: bool = False
    # Everyone counts if Discord does not list the channel, as it does not an archived thread.
    open_if_unlisted: bool = False


GMS, TABLE = Audience(), Audience(table=True)
