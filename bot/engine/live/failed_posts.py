"""The channels in which a table's cards could not be posted. Its GM is told of each once."""

from collections.abc import Mapping

from pydantic import Field

from bot.engine.core.context import Context
from bot.engine.core.tables import Caller
from bot.engine.core.versions import Shape
from rules.model import Model
from storage.documents import Document, Want, keyed
from storage.session import Session


class FailedPosts(Model):
    cures: dict[int, str] = Field(default_factory=dict)  # by channel
    told: frozenset[int] = frozenset()


FAILED_POSTS = Shape("failed_posts", FailedPosts)

_NONE = FailedPosts()


def prefetch(_caller: Caller, table_id: int) -> list[Want]:
    return [keyed(_key_of(table_id))]


def read(session: Session, table_id: int) -> FailedPosts:
    stored = session.get(_key_of(table_id))
    return FAILED_POSTS.read(stored) if stored else _NONE


def untold(context: Context) -> dict[int, str]:
    """Return the cures, by channel, that the caller should hear of. Only a GM has any."""
    failed = read(context.session, context.table_id)
    news = {place: cure for place, cure in failed.cures.items() if place not in failed.told}
    return news if news and context.is_gm else {}


def note(session: Session, table_id: int, cures: Mapping[int, str], *, told: bool) -> None:
    old = read(session, table_id)
    known = old.told.union(cures) if told else old.told
    _write(session, table_id, FailedPosts(cures={**old.cures, **cures}, told=known))


def forget(session: Session, table_id: int, channel: int) -> None:
    """Note that posting works in a channel, so that a later failure is news again."""
    old = read(session, table_id)
    cures = {place: cure for place, cure in old.cures.items() if place != channel}
    _write(session, table_id, FailedPosts(cures=cures, told=old.told - {channel}))


def _write(session: Session, table_id: int, failed: FailedPosts) -> None:
    key = _key_of(table_id)
    if failed == read(session, table_id):
        return
    if failed.cures:
        body = FAILED_POSTS.write(failed)
        session.put(Document(key, FAILED_POSTS.kind, body, table_id=table_id), undoable=False)
    else:
        session.delete(key, undoable=False)


def _key_of(table_id: int) -> str:
    return f"{FAILED_POSTS.kind}:{table_id}"
