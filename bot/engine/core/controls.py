"""A control's id holds its action, so that it works after any restart.

An id reads `action|card and place|once|mode|arguments`. Arguments that are too long for one are
stored, and the id holds their key.

A message may have to be made again: a card after a change, and a form after a refusal. So one of
its ids also carries its source, the action that makes it.
"""

import hashlib
import random
import string
from base64 import urlsafe_b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from bot.cards.card import Action, Card, Control, Form, Select, Waiting
from bot.engine.core.actions import ACTIONS, type_of
from bot.engine.core.versions import UNREADABLE, Shape
from rules.model import Model
from rules.refusal import Refusal
from storage.documents import Document
from storage.session import Session

ID_LIMIT = 100
_TOKENS = random.Random()  # noqa: S311 - they tell cards apart, and guard nothing

KEPT_DAYS = 366  # stored arguments, and the mark of a control that is used up

_CARD_TOKEN = 8  # characters; on a result, all but the last say which command it reports
_HIDDEN, _MANY, _WITH_SOURCE = "h", "m", "s"  # a mode's letters, before the argument that it fills
OUTDATED = "That control is out of date. Use the command again for a new one."


class Arguments(Model):
    value: list[Any]


STORED_ARGUMENTS = Shape("call", Arguments)


@dataclass(slots=True)
class Message:
    """A card or form, with an id for each of its controls in order."""

    content: Card | Form
    ids: list[str]


class ControlId(NamedTuple):
    action: str
    place: str
    once: str
    mode: str
    arguments: str

    @classmethod
    def parse(cls, text: str) -> "ControlId":
        parts = text.split("|", 4)
        if len(parts) != len(cls._fields):
            raise Refusal(OUTDATED)
        return cls(*parts)

    @property
    def hidden(self) -> bool:
        return _HIDDEN in self.mode

    @property
    def has_source(self) -> bool:
        return _WITH_SOURCE in self.mode

    @property
    def stored_as(self) -> str | None:
        return self.arguments if self.arguments.startswith(f"{STORED_ARGUMENTS.kind}:") else None

    @property
    def once_key(self) -> str:
        """The key of the document that marks a `once` control as used. Empty for other controls."""
        return f"once:{self.place[:_CARD_TOKEN]}{self.once}" if self.once else ""

    @property
    def undone_key(self) -> str:
        """The key of the document that marks the command behind this control as undone."""
        return f"undone:{self.place[: _CARD_TOKEN - 1]}"

    def values(self, stored: Document | None) -> list[Any]:
        return STORED_ARGUMENTS.read(stored).value if stored else list(orjson.loads(self.arguments))

    def source(self, session: Session) -> Action | None:
        if not self.has_source:
            return None
        try:
            return unpacked(self.values(session.get(self.arguments) if self.stored_as else None)[1])
        except UNREADABLE:
            return None


class Press(NamedTuple):
    """A member's use of a control, or sending of a form."""

    id: str
    values: list[str]  # chosen in a select
    fields: Mapping[str, str]  # typed in a form
    message: int = 0  # the one that the control is on
    on_private: bool = False  # whether that message is private
    siblings: Sequence[str] = ()  # the ids of all of its controls
    is_select: bool = False
    days_old: int = 0  # since that message was last drawn
    # Further arguments for the action of a select of channels: the facts about the one picked.
    of_channel: Mapping[str, bool] = {}

    @property
    def control(self) -> ControlId:
        return ControlId.parse(self.id)

    def action(self, stored: Document | None = None) -> Action:
        control = self.control
        try:
            action_type, values = ACTIONS[control.action], control.values(stored)
            if control.has_source:
                values = values[0]
            given: dict[str, Any] = dict(zip(action_type.names, values, strict=False))
            if fills := control.mode.lstrip(_HIDDEN + _MANY + _WITH_SOURCE):
                chosen = self.values if _MANY in control.mode else self.values[0]
                given[action_type.names[int(fills)]] = chosen
            return action_type.build({**given, **self.fields, **self.of_channel})
        except UNREADABLE:
            raise Refusal(OUTDATED) from None

    def card_source(self, session: Session) -> Action | None:
        """Return the action that redraws the pressed card (its `shows`), if it has one."""
        sources = (ControlId.parse(each).source(session) for each in self.siblings)
        return next(filter(None, sources), None)

    def is_replaced_by(self, card: Card) -> bool:
        return card.replace and bool(self.message) and self.on_private == card.private


def packed(action: Action) -> list[Any]:
    """An action as JSON: its id, and then its arguments."""
    action_type = type_of(action)
    return [action_type.id, *action_type.values(action)]


def unpacked(parts: Sequence[Any]) -> Action:
    action_type = ACTIONS[parts[0]]
    return action_type.build(dict(zip(action_type.names, parts[1:], strict=False)))


class Binder:
    """Gives controls their ids. Arguments too long for an id collect in `overflow`, to be stored.

    `made_by` is the interaction whose change the cards report, if it can be undone.
    """

    def __init__(self, user: int, *, hidden: bool = False, made_by: int = 0) -> None:
        self._user, self._hidden, self._made_by = user, hidden, made_by
        self._results = iter(string.ascii_letters)
        self.overflow: list[Document] = []

    def form(self, form: Form, opener: Action) -> Message:
        return Message(form, [self._id(form.action, source=opener)])

    def card(self, card: Card, *, replaces: bool = False) -> Message:
        controls = [control for row in card.rows() for control in row] if card.controls else []
        if not controls:
            return Message(card, [])
        # A card that shows how things stand outlives an undo. One that reports a result does not.
        is_result = not (replaces or card.live or card.shows or isinstance(card.waiting, Waiting))
        if self._made_by and is_result and (letter := next(self._results, "")):
            token = command_token(self._made_by) + letter
        else:
            token = urlsafe_b64encode(_TOKENS.randbytes(_CARD_TOKEN * 3 // 4)).decode()
        carrier = min(controls, key=_length) if card.shows else None
        ids = [
            self._id(
                control.action,
                place=f"{token}{place}",
                once=control.once,
                fills=_fills(control),
                hidden=control.hidden,
                source=card.shows if control is carrier else None,
            )
            for place, control in enumerate(controls)
        ]
        return Message(card, ids)

    def _id(
        self,
        action: Action,
        *,
        place: str = "",
        once: str = "",
        fills: str = "",
        hidden: bool = False,
        source: Action | None = None,
    ) -> str:
        action_id, *values = packed(action)
        mode = _HIDDEN if hidden or self._hidden else ""
        if source:
            mode, values = mode + _WITH_SOURCE, [values, packed(source)]
        head = f"{action_id}|{place}|{once}|{mode}{fills}|"
        arguments = orjson.dumps(values).decode()
        if len(head) + len(arguments) <= ID_LIMIT:
            return head + arguments
        digest = hashlib.blake2b(f"{self._user}{arguments}".encode(), digest_size=12).hexdigest()
        kind, body = STORED_ARGUMENTS.kind, STORED_ARGUMENTS.write(Arguments(value=values))
        self.overflow.append(Document(f"{kind}:{digest}", kind, body, owner=self._user))
        return f"{head}{kind}:{digest}"


def command_token(interaction: int) -> str:
    """Return the prefix shared by the controls on all of one command's result cards."""
    digest = hashlib.blake2b(interaction.to_bytes(8), digest_size=6).digest()
    return urlsafe_b64encode(digest).decode()[: _CARD_TOKEN - 1]


def keep(session: Session, overflow: list[Document], now: int) -> None:
    for document in overflow:  # the same key always has the same arguments
        session.put(document._replace(until=kept_until(now)), undoable=False, new=True)


def kept_until(now: int) -> int:
    return now + KEPT_DAYS * 86_400


def _fills(control: Control) -> str:
    """Return a select's mode: whether it gives a list, and which argument it fills."""
    if not isinstance(control, Select):
        return ""
    position = type_of(control.action).names.index(control.fills)
    return f"{_MANY}{position}" if control.most > 1 else str(position)


def _length(control: Control) -> int:
    return len(orjson.dumps(packed(control.action)))
