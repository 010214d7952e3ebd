"""A copy of everything held about a member, or for a server."""

from functools import cache, partial

from bot.cards.card import Answer, Heavy
from bot.engine import seating, tables
from bot.engine.approvals.state import REQUEST
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.live_cards import LIVE_CARDS
from bot.engine.repeats import TAP, USED
from bot.features.history import reading
from bot.features.privacy import export_file, views
from bot.features.privacy.actions import ExportData
from bot.features.privacy.export_file import Export
from bot.features.privacy.rights import require_scope
from bot.features.privacy.scrubbing import Scrubber, character_keys
from storage import exports
from storage.documents import TIMER, Document
from storage.erasure import held_by, stored
from storage.journal import Entry, member_subject

PART = 2500  # log entries in one file

_BOOKKEEPING = (LIVE_CARDS.kind, USED.kind, TAP.kind, TIMER)


@handles(ExportData, read_only=True)
def export(context: Context, action: ExportData) -> Answer:
    require_scope(context, action.scope, "export")
    held = held_by(context.session, context.user)
    theirs = Scrubber(context.user, character_keys(document.key for document in held))
    sight = _Sight(context, theirs)
    if action.scope == "server":
        found = _of_server(context, sight, action.before)
    else:
        found = _of_member(context, held, theirs, action.before)
    older = found.entries[PART - 1].interaction if len(found.entries) > PART else None
    found.entries = [sight.of_entry(entry) for entry in found.entries[:PART]]
    found.sheets = {
        document.key: hero
        for document in found.documents
        if document.kind in seating.SHEETS and (hero := Character.read(context.session, document))
    }
    return Heavy(partial(export_file.attach, views.export(context, action.scope, older), found))


class _Sight:
    """An export is no way around a GM's secrets, or into a channel that the caller cannot view."""

    def __init__(self, context: Context, theirs: Scrubber) -> None:
        self._context, self._theirs = context, theirs
        self._runs, self._views = cache(context.is_gm_of), cache(context.can_view_table)
        self._sight_at = cache(lambda table_id: reading.Sight(context.at(table_id)))

    def of_entry(self, entry: Entry) -> Entry:
        table_id = entry.table_id or 0
        if entry.actor == self._context.user or self._runs(table_id):
            return entry
        if self._views(table_id) and self._sight_at(table_id).reaches(entry):
            return entry._replace(hidden="")
        return entry._replace(public=self._theirs.their_lines(entry.public), hidden="")

    def has_document(self, document: Document) -> bool:
        table_id = document.table_id
        if document.owner == self._context.user:
            return True
        if table_id is None:  # an unseated character could have been played anywhere
            return document.kind == "macros"
        if not self._views(table_id) or document.kind == REQUEST.kind:
            return False
        if document.owner or document.kind == tables.TABLE.kind or self._runs(table_id):
            return True
        is_sheet = document.kind in seating.SHEETS
        npc = Character.read(self._context.session, document) if is_sheet else None
        return npc is not None and not npc.secret


def _of_member(
    context: Context, held: list[Document], theirs: Scrubber, before: int | None
) -> Export:
    """Whatever erasing them would remove."""
    session, user = context.session, context.user
    subjects = [member_subject(user), *theirs.keys]
    found = Export(context.caller.guild, user, tables.all_run_by(context.session, context.user))
    found.entries = exports.about_member(session, user, subjects, before, PART + 1)
    if not before:
        found.documents = [document for document in held if document.body is not None]
        found.earlier = exports.earlier_versions(session, subjects, {d.key for d in held})
    return found


def _of_server(context: Context, sight: _Sight, before: int | None) -> Export:
    found = Export(context.caller.guild, None, tables.all_run_by(context.session, context.user))
    found.entries = exports.of_server(context.session, before, PART + 1)
    if not before:
        every = (d for d in stored(context.session) if d.kind not in _BOOKKEEPING)
        found.documents = [document for document in every if sight.has_document(document)]
    return found
