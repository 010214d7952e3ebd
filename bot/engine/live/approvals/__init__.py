"""Approvals: actions that wait for someone's permission, and run again once it is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.core.context import Context


@dataclass
class Unapproved(Exception):
    """Raised by `require_approval`. The engine stores the action, and posts a card that asks."""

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
    """Stop and ask for approval, unless it was given or the caller is the GM or `owner`.

    Once approved, the handler runs again, so make every other check first. `what` titles the card:
    "Vesna asks to feed". `terms` are other ways to approve: labels, and the arguments they change.

    A typed name could match something else by then. So characters are kept by their refs, and
    `pinned` replaces any other such argument with an exact one.
    """
    if not (context.approved or context.user == owner or context.is_gm):
        raise Unapproved(what, owner, details, terms or {}, pinned or {})
