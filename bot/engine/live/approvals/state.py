"""A request, as it is stored."""

from collections.abc import Sequence
from typing import Any

from bot.cards.card import Action
from bot.engine.core.actions import ACTIONS
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.core.tables import Caller
from bot.engine.core.timers import time_of
from bot.engine.core.versions import Json
from rules.model import Model


class Approval(Model):
    what: str
    action: str
    args: dict[str, Any]
    terms: dict[str, dict[str, Any]]
    asker: Caller
    table_id: int
    owner: int | None
    at: int = 0  # when its card was last posted
    hidden: bool = False  # so is any roll that it leads to
    once: str = ""  # the control that asked, which carrying it out uses up
    approved_by: int | None = None  # only a hidden one is kept after that

    @property
    def asked_for(self) -> Action:
        return ACTIONS[self.action].build(self.args)


def _note_the_time(body: Json, _table_id: int | None) -> Json:
    return body | {"at": time_of(body["asker"]["interaction"])}


APPROVAL = DocumentType(
    "request", Approval, per="member at a table", undoable=False, upgrades=[_note_the_time]
)


def is_approval(live_card: str) -> bool:
    """Whether the live card of that name asks about a request."""
    return live_card.startswith(f"{APPROVAL.kind}:")


def card_name(key: str) -> str:
    return f"{APPROVAL.kind}:{key}"


def deciders(context: Context, asked: Approval) -> Sequence[int]:
    return [asked.owner] if asked.owner else context.table.gms


def is_secluded(context: Context, asked: Approval) -> bool:
    asker = asked.asker
    return asker.in_private_thread or any(place in context.table.prep for place in asker.places)
