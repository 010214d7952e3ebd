"""The stages of erasing a member. Each does one page, and gives the step that follows it."""

from dataclasses import replace

from bot.engine.core import sheets, timers
from bot.engine.core.controls import STORED_ARGUMENTS
from bot.engine.live.approvals.state import APPROVAL, is_approval
from bot.engine.live.live_cards import LIVE_CARDS, Ending, LiveCards
from bot.engine.live.repeats import USED
from bot.engine.pipeline.forms import DRAFT
from bot.engine.pipeline.pressed_card import SHOWN
from bot.engine.play import seating
from bot.features.privacy.actions import EraseStep
from bot.features.privacy.scrubbing import ERASED, Scrubber
from storage import changes, erasure
from storage.changes import Change, Copy
from storage.documents import Document
from storage.journal import Entry, listed, member_subject
from storage.session import Session

TIMER_PREFIX = "erase:"

_STEP_CHARACTERS = 300_000  # of JSON, after which a step leaves the rest of its page to the next
# These are of no use without whoever they are about.
_STORED_ACTIONS = (APPROVAL.kind, STORED_ARGUMENTS.kind, DRAFT.kind, SHOWN.kind)


def take_step(session: Session, step: EraseStep) -> EraseStep | None:
    last = erasure.latest_entry(session) if step.last is None else step.last
    step, scrubber = replace(step, last=last), Scrubber(step.member, step.characters)
    if step.stage == "documents":
        if key := _scrub_documents(session, scrubber, step.after_key):
            return replace(step, after_key=key)
        return replace(step, stage="changes")
    if step.stage == "changes":
        if number := _scrub_changes(session, scrubber, step.after_number, last):
            return replace(step, after_number=number)
        return replace(step, stage="entries")
    if step.stage == "entries":
        entries = erasure.entries_by(session, step.member, last)
        erasure.blank(session, entries)
        return step if entries else replace(step, stage="links")
    return step if _follow_links(session, scrubber, last) else None


def _scrub_documents(session: Session, scrubber: Scrubber, after: str) -> str:
    """It gives the last key that it looked at, if there was any."""
    key, read, doomed = "", 0, []
    for found in erasure.documents_after(session, after):
        key, body = found.key, found.body or ""
        made_since = found.owner == scrubber.user and found.kind != STORED_ARGUMENTS.kind and body
        if made_since or key.startswith(timers.key_of(TIMER_PREFIX)):
            continue
        if scrubber.owns_key(key) or (found.kind in _STORED_ACTIONS and scrubber.is_in(body)):
            doomed.append(key)
        elif found.kind == LIVE_CARDS.kind and body:
            _scrub_live_cards(session, scrubber, found)
        elif found.owner == scrubber.user or scrubber.is_in(body) or _is_outdated(found.kind, body):
            _scrub_document(session, scrubber, found)
        read += len(body)
        if read > _STEP_CHARACTERS:
            break
    erasure.remove(session, doomed)
    return key


def _scrub_live_cards(session: Session, scrubber: Scrubber, found: Document) -> None:
    """A card that waits has its whole text kept, which may be anything that the member typed."""
    posted = {}
    for name, card in LIVE_CARDS.read(found).posted.items():
        is_orphan = is_approval(name) and session.get(name) is None
        if card.ending and (is_orphan or scrubber.is_in(card.ending.model_dump_json())):
            erased = Ending(title=ERASED, lines=(), footnote="", last_line="")
            posted[name] = card.but(ending=erased.but(accent=card.ending.accent))
        elif not scrubber.is_in(name):
            posted[name] = card
    body = LIVE_CARDS.write(LiveCards(posted=posted))
    if body != found.body:
        session.replace(found._replace(body=body), stamp=found.stamp)


def _scrub_document(session: Session, scrubber: Scrubber, found: Document) -> None:
    owner = None if found.owner == scrubber.user else found.owner  # a control for the next player
    scrubbed = found._replace(body=_scrubbed_body(scrubber, found), owner=owner)
    if scrubbed != found:
        session.replace(scrubbed, stamp=found.stamp)


def _is_outdated(kind: str, body: object) -> bool:
    """A first-version sheet may hold another character's name, which its upgrade drops."""
    return kind in seating.SHEETS and isinstance(body, str) and not body.startswith('{"version"')


def _scrubbed_body(scrubber: Scrubber, found: Document) -> str | None:
    body = sheets.upgraded(found) if _is_outdated(found.kind, found.body) else found.body
    return body and scrubber.body(body)


def _scrub_changes(session: Session, scrubber: Scrubber, after: int, last: int) -> int:
    """It gives the last number that it looked at, if there was any."""
    number = 0
    for change in erasure.changes_between(session, after, last, _STEP_CHARACTERS):
        number, packed = change.number, changes.pack(change.copies)
        outdated = any(_is_outdated(copy.kind, copy.contents) for copy in change.copies)
        if change.entry.actor == scrubber.user or scrubber.is_in(packed) or outdated:
            _scrub_change(session, scrubber, change)
    return number


def _scrub_change(session: Session, scrubber: Scrubber, change: Change) -> None:
    """What it did to anyone else can still be undone."""
    kept = (_scrubbed_copy(session, scrubber, copy) for copy in change.copies)
    copies = [copy for copy in kept if copy]
    if all(copy.key.partition(":")[0] in (USED.kind, SHOWN.kind) for copy in copies):
        copies = []
    actor = None if change.entry.actor == scrubber.user else change.entry.actor
    erasure.rewrite(session, change._replace(copies=copies), actor)


def _scrubbed_copy(session: Session, scrubber: Scrubber, copy: Copy) -> Copy | None:
    if scrubber.owns_key(copy.key):
        return None
    if copy.owner == scrubber.user:
        if not (given_away := session.get(copy.key)):
            return None
        copy = copy._replace(owner=given_away.owner)
    if isinstance(copy.contents, str):
        return copy._replace(contents=_scrubbed_body(scrubber, copy.document(Document(copy.key))))
    return copy._replace(contents=copy.contents and scrubber.delta(copy.contents))


def _follow_links(session: Session, scrubber: Scrubber, last: int) -> bool:
    linked = erasure.take_links(session, [member_subject(scrubber.user), *scrubber.keys], last)
    whole = {entry for entry, is_whole in linked if is_whole}
    erasure.blank(session, whole)
    erasure.reword(session, [_reworded(scrubber, e) for e in {e for e, _ in linked} - whole])
    return bool(linked)


def _reworded(scrubber: Scrubber, entry: Entry) -> Entry:
    return entry._replace(
        public=scrubber.entry(entry.public),
        hidden=scrubber.entry(entry.hidden),
        readers=entry.readers.replace(listed([scrubber.user]), ""),
    )
