"""Making, moving and showing counters. A `character` may also be the whole party."""

from bot.engine.core.actions import Acting, action
from rules.counters import Period

PARTY = "The whole party"


@action("counter")
class SetCounter:
    character: Acting | None
    name: str
    value: str | None = None
    most: int | None = None
    resets: Period | None = None
    stops_resetting: bool = False
    is_new: bool = False  # though its name is like another's


@action("counter.adjust")
class AdjustCounter:
    character: Acting
    name: str
    on_roster: bool | None = None
    gm_raises: bool | None = None
    resets_to: int | None = None


@action("counter.show")
class ShowCounter:
    character: Acting
    name: str
    more: bool = False


@action("counter.remove")
class RemoveCounter:
    character: Acting | None
    name: str
