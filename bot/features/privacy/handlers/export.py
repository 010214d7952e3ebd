"""A copy of everything held about a member, or for a server."""

from functools import cache, partial

from bot.cards.card import Answer, Heavy
from bot.engine import seating, tables
from bot.engine.approvals import REQUEST
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.features.privacy import export_file, views
from bot.features.privacy.actions import ExportData
from bot.features.privacy.export_file import Export
from bot.features.privacy.rights import require_scope
from storage import exports
from storage.documents import TIMER, Document
from storage.erasure import held_by, stored
from storage.journal import member_subject

PART = 2500  # log entries in one file

_BOOKKEEPING = ("boards", "once", "tap", TIMER)


@handles(ExportData, read_only=True)
def export(context: Context, action: ExportData) -> Answer:
    require_scope(context, action.scope, "export")
    find = _of_server if action.scope == "server" else _of_member
    found = find(context, action.before)
    older = found.entries[PART - 1].interaction if len(found.entries) > PART else None
    runs = cache(context.is_gm_of)
    found.entries = [
        entry
        if entry.actor == context.user or runs(entry.table_id or 0)
        else entry._replace(hidden="")
        for entry in found.entries[:PART]
    ]
    found.sheets = {
        document.key: hero
        for document in found.documents
        if document.kind in seating.SHEETS and (hero := Character.read(context.session, document))
    }
    card = views.export(context, action.scope, older)
    return Heavy(partial(export_file.attach, card, found))


def _of_member(context: Context, before: int | None) -> Export:
    """Whatever erasing them would remove."""
    session, user = context.session, context.user
    held = held_by(session, user)
    subjects = [member_subject(user), *(d.key for d in held if ":" not in d.key)]
    found = Export(context.caller.guild, user, _gm_of(context))
    found.entries = exports.about_member(session, user, subjects, before, PART + 1)
    if not before:
        found.documents = [d for d in held if d.body is not None]
        found.earlier = exports.earlier_versions(session, subjects, {d.key for d in held})
    return found


def _of_server(context: Context, before: int | None) -> Export:
    found = Export(context.caller.guild, None, _gm_of(context))
    found.entries = exports.of_server(context.session, before, PART + 1)
    if not before:
        every = (d for d in stored(context.session) if d.kind not in _BOOKKEEPING)
        found.documents = [document for document in every if _may_see(context, document)]
    return found


def _may_see(context: Context, document: Document) -> bool:
    """A server's manager may be a player too, so this is no way around a GM's secrets."""
    if document.kind == tables.TABLE.kind or document.owner == context.user:
        return True
    if document.owner:  # a request or a stored control can hold a hidden roll's details
        return document.kind not in (REQUEST.kind, "call")
    if document.table_id and context.is_gm_of(document.table_id):
        return True
    npc = Character.read(context.session, document) if document.kind in seating.SHEETS else None
    return npc is not None and not npc.secret


def _gm_of(context: Context) -> list[int]:
    mentioning = exports.holding_id(context.session, tables.TABLE.kind, context.user)
    run = (d for d in mentioning if context.user in tables.TABLE.read(d).gms)
    return [document.table_id or 0 for document in run]
