"""A control's id holds its action, so that it works after any restart, and only as often as meant.

An id reads `action|card and place|once|mode|arguments`. An action that is too long for one is
stored, and the id holds its key.
"""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import MISSING, dataclass
from typing import Any, NamedTuple

import orjson

from bot.cards.card import Action, Card, Control, Form, Select
from bot.engine.actions import ACTIONS, type_of
from bot.engine.context import Context
from rules.refusal import Refusal
from storage.documents import Document, Want, keyed
from storage.session import Session

ID_LIMIT = 100
DOUBLE_TAP_SECONDS = 2
KEPT_SECONDS = 366 * 86_400  # a stored action, or the mark of a control that is used up

_TAP_KEPT_SECONDS = 3600
_CARD_TOKEN = 8  # characters
_OUTDATED = "That control is out of date. Use the command again for a new one."


@dataclass(slots=True)
class Message:
    """A card or form, with an id for each of its controls in order."""

    content: Card | Form
    ids: list[str]


def bind(content: Card | Form, user: int, overflow: list[Document], *, hidden: bool) -> Message:
    """Give each control its id. Actions that need storing are added to `overflow`."""
    if isinstance(content, Form):
        return Message(
            content, [_id(content.action, "", "", "h" if hidden else "", user, overflow)]
        )
    if not content.controls:
        return Message(content, [])
    token = secrets.token_urlsafe(_CARD_TOKEN * 3 // 4)
    controls = [control for row in content.rows() for control in row]
    ids = [
        _id(c.action, f"{token}{place}", c.once, _mode(c, hidden=hidden), user, overflow)
        for place, c in enumerate(controls)
    ]
    return Message(content, ids)


def _mode(control: Control, *, hidden: bool) -> str:
    """Whether a roll is hidden, whether a select gives a list, and which argument it fills."""
    mode = "h" if hidden or control.hidden else ""
    if isinstance(control, Select):
        mode += "m" if control.most > 1 else ""
        mode += str(type_of(control.action).names.index(control.fills))
    return mode


def _id(
    action: Action, place: str, once: str, mode: str, user: int, overflow: list[Document]
) -> str:
    action_type = type_of(action)
    values = list(action_type.arguments(action).values())
    for name in reversed(action_type.names):  # trailing defaults are left out
        if values[-1] != action_type.defaults.get(name, MISSING):
            break
        values.pop()
    head, args = f"{action_type.id}|{place}|{once}|{mode}|", orjson.dumps(values).decode()
    if len(head) + len(args) <= ID_LIMIT:
        return head + args
    key = "call:" + hashlib.blake2b(f"{user}{args}".encode(), digest_size=12).hexdigest()
    overflow.append(Document(key, "call", args, owner=user))
    return head + key


def keep(session: Session, overflow: list[Document], now: int) -> None:
    for document in overflow:  # the same key is always the same action
        session.put(document._replace(until=now + KEPT_SECONDS), undoable=False, new=True)


class Press(NamedTuple):
    """The use of a control, or the sending of a form."""

    id: str
    values: list[str]  # chosen in a select
    fields: Mapping[str, str]  # typed in a form

    @property
    def stored_as(self) -> str | None:
        args = self.id.split("|", 4)[-1]
        return args if args.startswith("call:") else None

    @property
    def hidden(self) -> bool:
        return "h" in self.id.split("|", 4)[3]

    def action(self, stored: Document | None = None) -> Action:
        try:
            name, _place, _once, mode, args = self.id.split("|", 4)
            action_type = ACTIONS[name]
            values = orjson.loads(stored.body if stored and stored.body else args)
            given: dict[str, Any] = dict(zip(action_type.names, values, strict=False))
            if fills := mode.lstrip("hm"):
                given[action_type.names[int(fills)]] = (
                    self.values if "m" in mode else self.values[0]
                )
            return action_type.build(given | dict(self.fields))
        except (ValueError, LookupError, TypeError):
            raise Refusal(_OUTDATED) from None

    def wants(self, user: int) -> list[Want]:
        return [keyed(key) for key in (f"tap:{user}", self._once_key) if key]

    def check_unused(self, context: Context) -> None:
        """Refuse a control that has been used up, and the second half of a double tap."""
        if self._once_key and context.session.get(self._once_key):
            raise Refusal("That is already done.")
        tap = context.session.get(f"tap:{context.user}")
        which, when = orjson.loads(tap.body) if tap and tap.body else ("", 0)
        if which == self._gesture and context.now - when <= DOUBLE_TAP_SECONDS:
            raise Refusal("That is already done. To do it again, wait a moment first.")

    def mark_used(self, context: Context) -> None:
        changed = bool(context.session.undoable)
        if self._once_key:  # undoing the change makes the control work again
            mark = Document(self._once_key, "once", "{}", until=context.now + KEPT_SECONDS)
            context.session.put(mark, undoable=changed)
        elif (changed or context.rolled) and not self.fields:
            body = orjson.dumps([self._gesture, context.now]).decode()
            tap = Document(f"tap:{context.user}", "tap", body, context.user)
            context.session.put(tap._replace(until=context.now + _TAP_KEPT_SECONDS), undoable=False)

    @property
    def _gesture(self) -> str:
        return " ".join([self.id.split("|")[1], *self.values, *self.fields])

    @property
    def _once_key(self) -> str:
        _name, place, once, _rest = self.id.split("|", 3)
        return once and f"once:{place[:_CARD_TOKEN]}{once}"
