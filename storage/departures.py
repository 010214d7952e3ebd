"""Servers that have removed the bot. Their data stays until its host purges it."""

from collections.abc import Collection
from typing import Any, NamedTuple

import sqlalchemy as sa

from storage.database import NO_SERVER, transaction
from storage.schema import changes, departures, documents, journal, links
from storage.session import Session


class Departed(NamedTuple):
    guild: int
    at: int  # Unix time
    documents: int
    entries: int


def record(left: Collection[int], back: Collection[int], now: int, session: Session) -> None:
    """Note that some servers have left, and that others are back. Run it for `NO_SERVER`."""
    forget = departures.delete().where(departures.c.guild == sa.bindparam("server"))
    if left or back:
        session.statements.append((forget, [{"server": guild} for guild in [*left, *back]]))
    if left:
        rows = [{"guild": guild, "at": now} for guild in left]
        session.statements.append((departures.insert(), rows))


def census(connection: sa.Connection) -> tuple[set[int], set[int]]:
    """The servers that have data, and those that are known to have left."""
    known = {guild for t in (documents, journal) for guild in connection.scalars(_servers_in(t))}
    return known, set(connection.scalars(sa.select(departures.c.guild)))


def gone_since(connection: sa.Connection, when: int, only: int | None = None) -> list[Departed]:
    """The servers that left before a time, and where nobody has used the bot since that time.

    A member who has installed the bot for themselves can still roll in a server that it left.
    """
    guild = departures.c.guild
    sizes = [
        sa.select(sa.func.count()).where(table.c.guild == guild).scalar_subquery()
        for table in (documents, journal)
    ]
    used = sa.exists().where(journal.c.guild == guild, journal.c.at >= when)
    query = sa.select(departures, *sizes).where(departures.c.at < when, ~used)
    query = query.order_by(departures.c.at) if only is None else query.where(guild == only)
    return [Departed._make(row) for row in connection.execute(query)]


def purge(connection: sa.Connection, guild: int, when: int) -> bool:
    """Erase a server, unless it has come back since it was listed."""
    with transaction(connection, [NO_SERVER, guild]):
        if not gone_since(connection, when, only=guild):
            return False
        for table in (documents, changes, links, journal, departures):
            connection.execute(table.delete().where(table.c.guild == guild))
    return True


def _servers_in(table: sa.Table) -> sa.Select[Any]:
    """As SELECT DISTINCT, but it steps through an index from one server to the next."""
    lowest = sa.select(sa.func.min(table.c.guild).label("guild"))
    found = lowest.where(table.c.guild > 0).cte(recursive=True)
    following = lowest.where(table.c.guild > found.c.guild).scalar_subquery()
    found = found.union_all(sa.select(following).where(found.c.guild.is_not(None)))
    return sa.select(found.c.guild).where(found.c.guild.is_not(None))
