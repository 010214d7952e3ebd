"""Commands that wait for someone's leave, and run again once it is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.core.context import Context


@dataclass
class Unapproved(Exception):
    """Raised by `require_approval`. The engine answers with a request."""

    what: str
    owner: int | None
    details: Sequence[str]
    terms: Mapping[str, Mapping[str, Any]]
    pinned: Mapping[str, Any]


def require_approval(
    context: Context,
    what: str,
    *,
    owner: int | None = None,
    details: Sequence[str] = (),
    terms: Mapping[str, Mapping[str, Any]] | None = None,
    pinned: Mapping[str, Any] | None = None,
) -> None:
    """Go on only with the leave of the GM, or of `owner`; otherwise ask, and run again once given.

    `what` is the request's title: "Vesna asks to feed". `terms` are other ways of approving,
    each a label and the arguments that it changes. Make every other check first.

    What was typed could match something else by then. So characters are kept by their refs, and
    `pinned` replaces any other such argument with an exact one.
    """
    if not (context.approved or context.user == owner or context.is_gm):
        raise Unapproved(what, owner, details, terms or {}, pinned or {})
