"""Erasing a member's data, or a whole server's, after one confirmation."""

import re
from collections.abc import Collection
from typing import Any

import orjson

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import command
from bot.engine import characters, seating
from bot.engine.approvals import REQUEST
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.tables import TABLE
from bot.features.privacy.actions import CancelErasure, ConfirmErasure, Erase, Scope
from rules.model import Model
from rules.refusal import Refusal
from rules.text import count
from storage import erasure
from storage.documents import Document, keyed

CONFIRM_WITHIN_SECONDS = 600

_CODE = re.compile(r"#?[a-z0-9_]*")  # a ref or a state, which the document's rules depend on


def place(context: Context) -> str:
    return "this server" if context.caller.guild else "direct messages"


def require_scope(context: Context, scope: Scope, to: str) -> None:
    if scope == "server" and not (context.caller.guild and context.caller.manages_server):
        raise Refusal(f"Only someone with Manage Server can {to} a server's data, from inside it.")


@handles(ConfirmErasure, read_only=True)
def forget(context: Context, action: ConfirmErasure) -> Card:
    require_scope(context, action.scope, "erase")
    if action.scope == "server":
        title = "Erase everything in this server?"
        what = "Every member's characters and saved rolls go, with every table's NPCs, GMs and log."
    else:
        held = sum(d.kind in seating.SHEETS for d in erasure.held_by(context.session, context.user))
        title = f"Erase your data in {place(context)}?"
        what = (
            f"This takes {count(held, 'character')}, your saved rolls, your place as GM,"
            " and every log entry by or about you."
        )
    return Card(
        title,
        [what, f"It cannot be undone. {command('data export')} saves a copy first."],
        footnote="Each server, and direct messages, is erased separately. Messages already sent stay.",  # noqa: E501
        accent=Accent.FAILURE,
        controls=[
            Button(
                "Erase for good",
                Erase(scope=action.scope, asker=context.user, asked_at=context.now),
                "danger",
                once="e",
            ),
            Button("Cancel", CancelErasure(), once="e"),
        ],
        private=True,
    )


@handles(CancelErasure)
def cancel(_context: Context, _action: CancelErasure) -> Card:
    return Card("Nothing was erased", private=True, replace=True)


@handles(Erase)
def erase(context: Context, action: Erase) -> Card:
    require_scope(context, action.scope, "erase")
    if context.user != action.asker or context.now - action.asked_at > CONFIRM_WITHIN_SECONDS:
        raise Refusal(f"That confirmation has lapsed. Use {command('data forget')} again.")
    if action.scope == "server":
        # The keeper needs to know where the rosters are, in order to take them down.
        for posted in erasure.erase_server(context.session, sparing="boards"):
            context.session.put(posted, undoable=False)
        return Card("This server's data is erased", private=True, replace=True)
    _erase_member(context)
    context.session.undoable.clear()  # leaving a fight is not to be undone either
    context.characters.clear()
    return Card(f"Your data in {place(context)} is erased", private=True, replace=True)


def _erase_member(context: Context) -> None:
    session, user = context.session, context.user
    for hero in characters.mine(context, Model):
        if hero.profile.scene:
            seating.unseat(context, hero)
    versions = [*erasure.held_by(session, user), *erasure.once_held_by(session, user)]
    session.load(keyed(version.key) for version in versions)
    sheets = [d for d in versions if d.kind in seating.SHEETS and not _given_away(context, d.key)]
    keys, tables = {d.key for d in sheets}, {d.table_id for d in sheets if d.table_id}
    names = {was.plain_name for d in sheets if (was := Character.read(session, d))}
    for document in erasure.mentioning(session, [str(user), *keys]):
        _strike_out(context, document, names, keys)
    erasure.erase_member(session, user, keys)
    erasure.redact(session, names, tables)


def _given_away(context: Context, key: str) -> bool:
    now = context.session.get(key)
    return now is not None and now.owner != context.user


def _strike_out(
    context: Context, document: Document, names: Collection[str], keys: Collection[str]
) -> None:
    """Take a member and their characters out of a document that may be someone else's."""
    if document.kind in (REQUEST.kind, "call"):
        context.session.delete(document.key, undoable=False)
    elif document.kind == "table":
        table = TABLE.read(document)
        body = TABLE.write(table.but(gms=[gm for gm in table.gms if gm != context.user]))
        context.session.put(document._replace(body=body), undoable=False)
    elif document.owner is None and document.kind not in seating.SHEETS:
        body = orjson.dumps(_redacted(orjson.loads(document.body or ""), names, keys)).decode()
        context.session.put(document._replace(body=body), undoable=False)


def _redacted(
    value: Any, names: Collection[str], keys: Collection[str], whole: bool = False
) -> Any:
    """JSON without the names, or any text that is filed under one of the characters' refs."""
    if isinstance(value, dict):
        return {k: _redacted(v, names, keys, whole or k[1:] in keys) for k, v in value.items()}
    if isinstance(value, list):
        return [_redacted(each, names, keys, whole) for each in value]
    if not isinstance(value, str) or _CODE.fullmatch(value):
        return value
    return erasure.ERASED if whole else erasure.without(names, value)
