"""Tables, and the channels that point to them.

A table's id is at first that of the channel that founded it, so a new table needs nothing stored.
From then on it is only an id: any channel can point to it, and its founder can point elsewhere.
"""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from bot.cards.copying import Copyable
from bot.engine.core.versions import Json, Shape, Unreadable
from rules.model import Model
from storage import exports
from storage.documents import Document, Want, keyed
from storage.session import Session

# Whether a member can view a channel, or None if that is unknown, as it is for a deleted one.
Sight = Annotated[SkipJsonSchema[Callable[[int], bool | None]], Field(exclude=True)]
# Whether the bot cannot view a channel. Discord then does not tell it who can.
Hiding = Annotated[SkipJsonSchema[Callable[[int], bool]], Field(exclude=True)]
# What keeps the bot from posting in a channel, as a sentence with the cure; or else "".
Obstacle = Annotated[SkipJsonSchema[Callable[[int], str]], Field(exclude=True)]

FORUM = "A forum takes messages only in its posts."  # the obstacle that no permission cures


def _sees_everything(_channel: int) -> bool:
    return True


def _hides_nothing(_channel: int) -> bool:
    return False


def _posts_anywhere(_channel: int) -> str:
    return ""


@dataclass(frozen=True)
class Caller(Copyable):
    """Who used a command, and where."""

    interaction: int
    guild: int  # 0 outside a server
    channel: int
    user: int
    parent: int | None = None  # the channel that this thread is in
    manages_channel: bool = False
    manages_server: bool = False
    in_private_thread: bool = False
    # These three ask about a channel, and are never stored.
    can_view: Sight = field(default=_sees_everything, compare=False, repr=False)
    is_hidden: Hiding = field(default=_hides_nothing, compare=False, repr=False)
    obstacle: Obstacle = field(default=_posts_anywhere, compare=False, repr=False)

    @property
    def places(self) -> tuple[int, ...]:
        """The caller's channel; or their thread, and then its channel."""
        return (self.channel, self.parent) if self.parent else (self.channel,)


MOST_LISTED = 50  # of the tables that one GM runs
GENERAL = "table"  # stands in place of a game, for the house rules that hold in all of them


class GeneralRules(Model):
    """House rules for every game. Each field needs a Literal type and a description."""

    raising_edits: Literal["allow", "ask"] = Field(
        title="Edits that raise a rating",
        default="allow",
        description="Whether an owner's edit that raises a rating, or a condition that helps them,"
        " waits for the GM",
    )


class Table(Model):
    gms: tuple[int, ...] = ()
    had_gm: bool = False  # from then on, Manage Channels no longer stands in for one
    house_rules: dict[str, dict[str, Any]] = Field(default_factory=dict)  # by game, then by rule
    roster: int | None = None  # the channel in which the roster is pinned
    channels: tuple[int, ...] = ()  # those that point to it; none, while it has only its founder
    prep: tuple[int, ...] = ()  # those of its channels that are for the GM alone
    # Whether everyone could view a channel ever since it was linked. Discord forgets a deleted one.
    was_open: dict[int, bool] = Field(default_factory=dict)
    # The tables that it has taken over, whose logs are part of its own: True for the GM alone.
    earlier_logs: dict[int, bool] = Field(default_factory=dict)

    def is_open(self, place: int) -> bool:
        """Return whether all could view a channel; for a thread, all of the table's channels."""
        return self.was_open.get(place, all(self.was_open.values()))


class Link(Model):
    """Points a channel to a table."""

    table_id: int
    former: int | None = None  # the table that it was before, which keeps its earlier log


def _note_the_gm(body: Json, _table_id: int | None) -> Json:
    """Set `had_gm`. If the table had already lost its GMs, a migration has set it."""
    return {"had_gm": bool(body.get("gms"))} | body


TABLE = Shape("table", Table, [_note_the_gm])
LINK = Shape("channel", Link)

_UNSET = Table()
_parsed = lru_cache(1024)(TABLE.read)  # every command asks for its table, which seldom changes


def key_of(table_id: int) -> str:
    return f"table:{table_id}"


def link_key(channel: int) -> str:
    return f"channel:{channel}"


def wanted(caller: Caller) -> list[Want]:
    """Return what `table_for` reads."""
    wants: list[Want] = []
    for place in caller.places:
        wants += keyed(link_key(place)), keyed(key_of(place))
    return wants


def table_for(session: Session, *places: int) -> int:
    """Return the id of a channel's table. For a thread, pass it and then its channel."""
    for place in places:
        if link := session.get(link_key(place)):
            return LINK.read(link).table_id
        if session.get(key_of(place)):
            return place
    return places[-1]


def read(session: Session, table_id: int) -> Table:
    stored = session.get(key_of(table_id))
    return _parsed(stored) if stored else _UNSET


def write(session: Session, table_id: int, table: Table, *, undoable: bool = True) -> None:
    if table.gms and not table.had_gm:
        table = table.but(had_gm=True)
    document = Document(key_of(table_id), TABLE.kind, TABLE.write(table), table_id=table_id)
    session.put(document, undoable=undoable)


def note_private(session: Session, channel: int) -> None:
    """Record that a linked channel is now private, as Discord cannot say once it is deleted."""
    table_id = table_for(session, channel)
    table = read(session, table_id)
    if table.was_open.get(channel):
        closed = table.but(was_open=table.was_open | {channel: False})
        write(session, table_id, closed, undoable=False)


def point(session: Session, channel: int, table_id: int, *, former: int | None = None) -> None:
    link = Link(table_id=table_id, former=former)
    session.put(Document(link_key(channel), LINK.kind, LINK.write(link)))


def former_table(session: Session, channel: int) -> int | None:
    link = session.get(link_key(channel))
    return LINK.read(link).former if link else None


def all_run_by(session: Session, user: int) -> list[int]:
    """The tables in this server that name a member as GM, oldest first."""
    run = []
    for stored in exports.holding_id(session, TABLE.kind, user):
        with contextlib.suppress(Unreadable):  # a damaged table must not stop play at the others
            if user in TABLE.read(stored).gms:
                run.append(stored.table_id or 0)
    return sorted(run)


def run_by(session: Session, user: int) -> list[int]:
    """Return the newest `MOST_LISTED` of the tables that name a member as GM."""
    return all_run_by(session, user)[-MOST_LISTED:]


def channels_of(session: Session, table_id: int) -> tuple[int, ...]:
    return read(session, table_id).channels or (table_id,)


def home_of(session: Session, table_id: int) -> int:
    """Return the table's first channel that is not for prep. Members know the table by it."""
    prep = read(session, table_id).prep
    return next(each for each in channels_of(session, table_id) if each not in prep)
