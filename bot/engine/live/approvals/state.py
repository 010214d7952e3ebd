"""An approval, as it is stored."""

from collections.abc import Sequence
from typing import Any

from bot.cards.card import Action
from bot.engine.cast import away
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
    hidden: bool = False  # any roll that it leads to is hidden
    once: str = ""  # the key of the `once` control that asked; carrying it out uses that up
    approved_by: int | None = None  # only a hidden approval is still stored once approved

    @property
    def asked_for(self) -> Action:
        return ACTIONS[self.action].build(self.args)


def _note_the_time(body: Json, _table_id: int | None) -> Json:
    return body | {"at": time_of(body["asker"]["interaction"])}


APPROVAL = DocumentType(
    "request", Approval, per="member at a table", undoable=False, upgrades=[_note_the_time]
)


def is_approval(live_card: str) -> bool:
    return live_card.startswith(f"{APPROVAL.kind}:")


def card_name(key: str) -> str:
    return f"{APPROVAL.kind}:{key}"


def deciders(context: Context, asked: Approval) -> Sequence[int]:
    """Return who is awaited: the owner who was asked, or the GMs if none is there."""
    if asked.owner and asked.owner not in away.members(context.session, asked.table_id):
        return [asked.owner]
    return context.table.gms


def is_secluded(context: Context, asked: Approval) -> bool:
    asker = asked.asker
    return asker.in_private_thread or any(place in context.table.prep for place in asker.places)
