"""The journal: an entry for each thing that happened. `/log` reads it; nothing replays it."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from storage.schema import journal, links


class Entry(NamedTuple):
    """What a command said. The fields follow the table's order, and the schema describes them."""

    guild: int
    interaction: int
    at: int
    actor: int | None = None
    table_id: int | None = None
    channel: int | None = None
    public: str = ""
    hidden: str = ""
    rolled: bool = False
    undone: bool = False
    spoken: bool = False
    waited: bool = False
    message: int | None = None
    parent: int | None = None
    readers: str = ""
    touched: str = ""

    @property
    def place(self) -> int:
        """Its channel, or its thread's, since Discord does not list a thread that is archived."""
        return self.parent or self.channel or 0


def listed(members: Iterable[int], thread: int | None = None) -> str:
    """Return the `readers` column for some members, and for those who are in a private thread."""
    return "".join(f" {user} " for user in members) + (f" #{thread} " if thread else "")


def readers_of(entry: Entry) -> tuple[list[int], int | None]:
    """Return the members and the thread that `listed` was given."""
    members, _, thread = entry.readers.partition("#")
    return list(map(int, members.split())), int(thread) if thread else None


def member_subject(user: int) -> str:
    """Return the `subject` by which the `links` table names a member."""
    return f"@{user}"


def _number_of(query: sa.Select[Any]) -> sa.ScalarSelect[int]:
    return query.with_only_columns(_NUMBER).correlate(None).scalar_subquery()


_NUMBER = journal.c.number
_AT_TABLE = journal.c.table_id == sa.bindparam("table_id")
_BY_ACTOR = journal.c.actor == sa.bindparam("actor")
_MOST = sa.bindparam("most", type_=sa.Integer)
CURSOR = _number_of(sa.select(_NUMBER).where(journal.c.interaction == sa.bindparam("cursor")))

# It is as wide as an id. A row that grew would make SQLite move others, and leave stray copies.
NO_MESSAGE = sa.literal_column(str(-(2**62)), sa.BigInteger)
_MESSAGE = sa.func.nullif(journal.c.message, NO_MESSAGE)
ENTRY_COLUMNS = [_MESSAGE if name == "message" else journal.c[name] for name in Entry._fields]
ENTRIES = sa.select(*ENTRY_COLUMNS).where(journal.c.guild == sa.bindparam("guild"))
_NEWEST_FIRST = ENTRIES.order_by(_NUMBER.desc())

BY_INTERACTION = ENTRIES.where(journal.c.interaction == sa.bindparam("interaction"))
REWRITE = journal.update().where(journal.c.interaction == sa.bindparam("id"))

# Time has no index, so this walks back from the member's latest entry only as far as `start`.
_JUST_BEFORE = _NEWEST_FIRST.where(_BY_ACTOR, journal.c.at < sa.bindparam("start")).limit(1)
HIDDEN_ROLLS_BETWEEN = ENTRIES.where(
    _BY_ACTOR,
    sa.func.coalesce(_number_of(_JUST_BEFORE), 0) < _NUMBER,
    journal.c.rolled,
    journal.c.hidden != "",
    journal.c.at.between(sa.bindparam("start"), sa.bindparam("end")),
)

LATEST_IN_CHANNEL = _NEWEST_FIRST.where(
    _BY_ACTOR, sa.func.coalesce(journal.c.parent, journal.c.channel) == sa.bindparam("audience")
).limit(1)
_NUMBERED = ENTRIES.add_columns(_NUMBER)  # so that the logs of several tables can be merged
_READER = sa.bindparam("reader", type_=sa.BigInteger)
_HERE = sa.bindparam("here", type_=sa.BigInteger)
_FOR_READER = (
    (journal.c.public != "")
    | (journal.c.actor == _READER)
    | journal.c.readers.contains(" " + sa.cast(_READER, sa.Text) + " ")
    | journal.c.readers.contains(" #" + sa.cast(_HERE, sa.Text) + " ")
)


@cache
def following(*, as_gm: bool) -> sa.Select[Any]:
    """As `history`, but oldest first, from after the interaction `cursor` or from the start."""
    query = _NUMBERED.where(_AT_TABLE, sa.func.coalesce(CURSOR, 0) < _NUMBER)
    return (query if as_gm else query.where(_FOR_READER)).order_by(_NUMBER).limit(_MOST)


@cache
def history(
    *, older: bool, about: bool, by: bool, as_gm: bool, timed: bool = False
) -> sa.Select[Any]:
    """The `most` latest entries at `table_id` that hold something for `reader` to see `here`.

    Each row is an entry's fields, and then its number.
    The flags narrow it to those older than the interaction `cursor`, about a `subject`, by
    an `actor`, and made before the time `until`. It reads through no more than that subject's
    entries, or that actor's.
    """
    query, number = _NUMBERED, _NUMBER
    if about:
        number = links.c.entry
        query = query.join_from(links, journal, number == _NUMBER).where(
            links.c.guild == sa.bindparam("guild"), links.c.subject == sa.bindparam("subject")
        )
    if by:
        query = query.where(_BY_ACTOR)
    if about or by:  # the sum keeps the planner off the table's index
        query = query.where(journal.c.table_id + 0 == sa.bindparam("table_id", type_=sa.BigInteger))
    else:
        query = query.where(_AT_TABLE)
    if not as_gm:
        query = query.where(_FOR_READER)
    if timed:
        query = query.where(journal.c.at < sa.bindparam("until"))
    if older:
        query = query.where(number < CURSOR)
    return query.order_by(number.desc()).limit(_MOST)
