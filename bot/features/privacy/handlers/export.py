"""A copy of everything held about a member, or for a server."""

from functools import cache, partial
from typing import Any

from bot.cards.audience import GMS, TABLE, Audience
from bot.cards.card import Answer, Heavy
from bot.engine.cast.portraits import PORTRAIT
from bot.engine.core import audiences, tables
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals.state import APPROVAL
from bot.engine.live.live_cards import LIVE_CARDS
from bot.engine.live.repeats import TAP, UNDONE, USED
from bot.engine.pipeline.pressed_card import SHOWN
from bot.engine.play import seating
from bot.engine.play.belongings import PACK
from bot.engine.play.counters import COUNTERS
from bot.engine.play.gains import DEPARTURES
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

_BOOKKEEPING = (LIVE_CARDS.kind, USED.kind, UNDONE.kind, SHOWN.kind, TAP.kind, TIMER)
_PARTS = (PACK.kind, PORTRAIT.kind, DEPARTURES.kind, COUNTERS.kind)


@handles(ExportData, read_only=True)
def export(context: Context, action: ExportData) -> Answer:
    require_scope(context, action.scope, "export")
    held = held_by(context.session, context.user)
    theirs = Scrubber(context.user, character_keys(document.key for document in held))
    sight = _Sight(context, theirs)
    if action.scope == "server":
        found = _of_server(context, sight, action.before)
    else:
        found = _of_member(context, sight, held, theirs, action.before)
    older = found.entries[PART - 1].interaction if len(found.entries) > PART else None
    found.entries = [sight.of_entry(entry) for entry in found.entries[:PART]]
    found.sheets = {
        document.key: hero
        for document in found.documents
        if document.kind in seating.SHEETS and (hero := Character.read(context.session, document))
    }
    return Heavy(partial(export_file.attach, views.export(context, action.scope, older), found))


class _Sight:
    """Applies audiences to what an export finds, each at its own table."""

    def __init__(self, context: Context, theirs: Scrubber) -> None:
        self._context, self._theirs, self._at = context, theirs, cache(context.at)

    def includes(self, table_id: int | None, audience: Audience) -> bool:
        return audiences.includes(self._at(table_id or self._context.here), audience)

    def of_entry(self, entry: Entry) -> Entry:
        """Of public text that they may not read, members still get their own characters' lines."""
        shown = reading.readable(self._at(entry.table_id or self._context.here), entry)
        if entry.public and not (shown.public and self.includes(entry.table_id, TABLE)):
            is_own = entry.actor == self._context.user
            return (
                shown if is_own else shown._replace(public=self._theirs.their_lines(entry.public))
            )
        return shown

    def of_document(self, document: Document) -> Document | None:
        table_id = document.table_id
        if document.owner == self._context.user:
            return document
        if table_id is None:  # an unseated character could have been played anywhere
            return document if document.kind == "macros" else None
        is_sheet = document.kind in seating.SHEETS
        hero = Character.read(self._context.session, document) if is_sheet else None
        if document.kind == APPROVAL.kind or not self.includes(table_id, _audience(document, hero)):
            return None
        if hero and not self.includes(table_id, audiences.of_note(hero)):
            return document._replace(body=export_file.without_note(document.body or ""))
        return document


def _audience(document: Document, hero: Character[Any] | None) -> Audience:
    """A table's own records, such as its fights and clocks, can hold secrets."""
    if hero:
        return audiences.of_numbers(hero)
    is_open = document.kind == tables.TABLE.kind or (document.owner and document.kind in _PARTS)
    return TABLE if is_open else GMS


def _of_member(
    context: Context, sight: _Sight, held: list[Document], theirs: Scrubber, before: int | None
) -> Export:
    """Whatever erasing them would remove."""
    session, user = context.session, context.user
    subjects = [member_subject(user), *theirs.keys]
    found = Export(context.caller.guild, user, tables.all_run_by(context.session, context.user))
    found.entries = exports.about_member(session, user, subjects, before, PART + 1)
    if not before:
        found.documents = [document for document in held if document.body is not None]
        copies = exports.earlier_versions(session, subjects, {d.key for d in held})
        found.earlier = [c for c in copies if sight.includes(c.table_id, audiences.of_copy(c))]
    return found


def _of_server(context: Context, sight: _Sight, before: int | None) -> Export:
    found = Export(context.caller.guild, None, tables.all_run_by(context.session, context.user))
    found.entries = exports.of_server(context.session, before, PART + 1)
    if not before:
        every = (d for d in stored(context.session) if d.kind not in _BOOKKEEPING)
        found.documents = list(filter(None, map(sight.of_document, every)))
    return found
