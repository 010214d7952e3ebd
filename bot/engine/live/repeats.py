"""A control works only as often as meant: not twice for a double tap, and some only once."""

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.core.controls import (
    KEPT_DAYS,
    OUTDATED,
    ControlId,
    Press,
    command_token,
    kept_until,
)
from bot.engine.core.documents import DocumentType
from bot.engine.core.versions import Json, Shape, same
from bot.engine.live.approvals.state import APPROVAL
from rules.model import Model
from rules.refusal import Refusal
from storage.documents import Document, Want, keyed

DOUBLE_TAP_SECONDS = 2


class Tap(Model):
    """A member's last use of a control that rolled or changed something."""

    gesture: str
    at: int


class Used(Model):
    """Marks `once` controls as used up. For a public message, it also says where that is."""

    channel: int = 0
    message: int = 0


def _name_the_parts(body: Json, _table_id: int | None) -> Json:
    gesture, at = body["value"]
    return {"gesture": gesture, "at": at}


TAP = DocumentType(
    "tap", Tap, per="member", undoable=False, kept_seconds=3600, upgrades=[_name_the_parts]
)
USED = Shape("once", Used, [same])
UNDONE = Shape("undone", Model)


def wanted(press: Press, user: int) -> list[Want]:
    control = press.control
    return [
        keyed(key) for key in (f"{TAP.kind}:{user}", control.once_key, control.undone_key) if key
    ]


def refuse_repeat(context: Context, press: Press) -> None:
    """Refuse a control that has been used up, and the second half of a double tap."""
    if press.control.once and press.days_old >= KEPT_DAYS - 1:  # its mark may have expired
        raise Refusal(OUTDATED)
    require_unused(context, press.control.once_key)
    tap = TAP.get(context)
    if tap and context.now - tap.at <= DOUBLE_TAP_SECONDS and tap.gesture == _gesture(press):
        raise Refusal("That is already done. To do it again, wait a moment first.")


def note_undone(context: Context, interaction: int) -> None:
    """Stop the controls on a command's results from changing anything, now that it is undone."""
    key, body = f"{UNDONE.kind}:{command_token(interaction)}", UNDONE.write(Model())
    mark = Document(key, UNDONE.kind, body, until=kept_until(context.now))
    context.session.put(mark, undoable=False, new=True)


def refuse_if_undone(context: Context, press: Press) -> None:
    """After the handler, refuse changes from an undone card. Looks and speech edits pass."""
    session = context.session
    acts = session.undoable or any(d.kind == APPROVAL.kind for d in session.changed.values())
    if acts and session.get(press.control.undone_key):
        raise Refusal("What that card tells of has been undone, so its controls no longer act.")


def require_unused(context: Context, once_key: str) -> None:
    if once_key and context.session.get(once_key):
        raise Refusal("That is already done.")


def note_use(context: Context, press: Press, card: Card) -> None:
    if once_key := press.control.once_key:
        if _led_to_something(context, card):
            use_up(context, once_key, message=0 if press.on_private else press.message)
    elif (context.session.undoable or context.rolled) and not press.fields:
        TAP.put(context, Tap(gesture=_gesture(press), at=context.now))


def use_up(context: Context, once_key: str, *, message: int = 0) -> None:
    """Mark a `once` control as used. Undoing the command's change makes it work again."""
    if once_key:
        body = USED.write(Used(channel=context.caller.channel, message=message))
        used = Document(once_key, USED.kind, body, until=kept_until(context.now))
        context.session.put(used, undoable=bool(context.session.undoable))


def given_back(context: Context) -> dict[str, Used]:
    """The controls on public messages whose use this command has undone."""
    session, marks = context.session, {}
    for key, new in session.changed.items():
        if new.body is None and session.before(key).kind == USED.kind:
            mark = USED.read(session.before(key))
            if mark.message:
                marks[key] = mark
    return marks


def _led_to_something(context: Context, card: Card) -> bool:
    """Return whether the press did something, and did not only offer further choices."""
    if context.rolled or context.session.changed or card.replace:
        return True
    return not (card.private or any(control.once for control in card.every_control()))


def _gesture(press: Press) -> str:
    """Return what identifies a tap, even after its card is redrawn with new ids."""
    control = press.control
    which = control.place
    if any(ControlId.parse(each).has_source for each in press.siblings):
        which = f"{press.message} {control.action} {control.arguments}"
    return " ".join([which, *press.values, *press.fields])
