"""What ends with time: timers fire, and receipts and short-lived documents are pruned."""

import time
from typing import Any, NamedTuple

import sqlalchemy as sa

from storage.documents import TIMER
from storage.schema import documents, receipts
from storage.session import Session

RECEIPT_SECONDS = 86_400  # Discord delivers again only on resuming, within minutes
PAGE = 500  # rows

_MOST = sa.bindparam("most", type_=sa.Integer)
_ENDED = sa.select(documents.c.guild, documents.c.key).where(
    documents.c.until <= sa.bindparam("now")
)
_DUE = _ENDED.where(documents.c.kind == TIMER).order_by(documents.c.until)
# It holds no server's lock, so it must not wait for rows that a writer has.
_EXPIRED = _ENDED.where(documents.c.kind != TIMER).limit(_MOST).with_for_update(skip_locked=True)
# Ids rise with time, so the oldest receipts come first.
_OLDEST = sa.select(receipts).order_by(receipts.c.interaction).limit(_MOST)


class Due(NamedTuple):
    guild: int
    key: str


def due_timers(session: Session, now: int) -> list[Due]:
    """The timers of every server whose time has come, earliest first."""
    return [Due._make(row) for row in session.rows(_DUE, now=now)]


def prune(session: Session, now: int) -> bool:
    """Delete a page of what has expired in any server, and say whether there may be more."""
    expired = session.rows(_EXPIRED, now=now, most=PAGE)
    cutoff = time.time() - RECEIPT_SECONDS  # by the clock that the writer stamps them with
    old = [row[0] for row in session.rows(_OLDEST, most=PAGE) if row[1] < cutoff]
    if expired:
        one = documents.delete().where(
            documents.c.guild == sa.bindparam("server"), documents.c.key == sa.bindparam("id")
        )
        rows: list[dict[str, Any]] = [{"server": guild, "id": key} for guild, key in expired]
        session.statements.append((one, rows))
    if old:
        session.statements.append((receipts.delete().where(receipts.c.interaction.in_(old)), {}))
    return PAGE in (len(expired), len(old))
