"""Where a recap starts. Each place is the interaction before it, or None for the log's start."""

from bot.cards.markup import command
from bot.engine.core.context import Context
from bot.features.history import reading
from bot.features.history.state import BOOKMARK, Bookmark
from bot.features.sessions.state import SESSION
from rules import spans
from rules.refusal import Refusal
from rules.text import fold, quoted

_LAST_SESSION = ("last session", "previous session", "last time")
_THIS_SESSION = ("this session", "session")
_SPANS = {"yesterday": "2 days", "today": "1 day", "last week": "1 week", "last month": "1 month"}


def bookmark(context: Context) -> int | None:
    """Return how far the caller's recaps have come, or None if they have had none here."""
    stored = BOOKMARK.get(context, _key(context))
    return stored.after if stored else None


def move_bookmark(context: Context, to: int | None) -> None:
    if to and to != bookmark(context):
        BOOKMARK.put(context, Bookmark(after=to), _key(context))


def since(context: Context, typed: str) -> int | None:
    """Read "last session", "this session" or a span of real time, such as "2 days ago"."""
    text = fold(typed).removeprefix("since ").removeprefix("the ").removesuffix(" ago")
    if text in (*_LAST_SESSION, *_THIS_SESSION):
        return before(context, _session_start(context, last=text in _LAST_SESSION))
    try:
        seconds = spans.seconds_in(_SPANS.get(text, text.removeprefix("last ")))
    except Refusal:
        raise Refusal(
            f"{quoted(typed)} does not say how far back. Write it like last session, 2 days or 3h."
        ) from None
    older = reading.search(context, 1, until=context.now - seconds).entries
    return older[0].interaction if older else None


def before(context: Context, interaction: int) -> int | None:
    older = reading.search(context, 1, before=interaction).entries
    return older[0].interaction if older else None


def _session_start(context: Context, *, last: bool) -> int:
    """While a session is on, the last one is the one before it."""
    session = SESSION.get(context)
    if session is None:
        raise Refusal(
            f"This table has had no {command('session start')} yet. Give a time, such as 2 days."
        )
    if last and not session.ended:
        return session.previous_started or session.started
    return session.started


def _key(context: Context) -> str:
    """A private thread has its own bookmark, since its entries can be read only there."""
    caller = context.caller
    return f"{context.user}:{caller.channel if caller.in_private_thread else context.table_id}"
