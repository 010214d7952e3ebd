"""Undoing a change from beneath later ones, which changed other parts of the same documents."""

from dataclasses import dataclass, field
from itertools import pairwise

import orjson

from storage import changes, delta
from storage.changes import Change, Copy
from storage.documents import Document
from storage.session import Session

DEEPEST = 10  # later changes to one document


class Overlap(Exception):
    """A later change touched what this one did."""


@dataclass
class Rebased:
    """What there would be if a change had never been made."""

    documents: list[Document] = field(default_factory=list)
    later: dict[int, Change] = field(default_factory=dict)  # by interaction


def without(session: Session, change: Change, moved_on: list[Document]) -> Rebased:
    """Return the documents as if `change` never happened, or raise `Overlap`. Nothing is stored.

    `moved_on` are those of its documents that have changed since.
    """
    rebased, copies = Rebased(), {copy.key: copy for copy in change.copies}
    for document in moved_on:
        versions = _versions(session, document, change.entry.interaction, rebased.later)
        after = versions.pop()
        before = copies[document.key].document(after)
        mended = [*(_reverted(version, after, before) for version in versions), before]
        rebased.documents.append(mended[0])
        for newer, older in pairwise(mended):
            later = rebased.later[newer.stamp]
            kept = [copy for copy in later.copies if copy.key != document.key]
            rebased.later[newer.stamp] = later._replace(copies=[*kept, Copy.of(older, newer)])
    return rebased


def store(session: Session, rebased: Rebased) -> None:
    for document in rebased.documents:
        session.replace(document, stamp=document.stamp)
    for change in rebased.later.values():
        values = {"number": change.number, "copies": changes.pack(change.copies)}
        session.statements.append((changes.REWRITE, values))


def _versions(
    session: Session, document: Document, stamp: int, later: dict[int, Change]
) -> list[Document]:
    """A document's states, from now back to the one with that stamp. It adds to `later`."""
    versions = [document]
    while (newer := versions[-1]).stamp != stamp:
        if newer.stamp not in later:
            for found in session.changes(changes.BY_INTERACTION, interaction=newer.stamp):
                later[newer.stamp] = found
        copies = later[newer.stamp].copies if newer.stamp in later else []
        copy = next((each for each in copies if each.key == document.key), None)
        if copy is None or len(versions) > DEEPEST:
            raise Overlap
        versions.append(copy.document(newer))
    return versions


def _reverted(version: Document, after: Document, before: Document) -> Document:
    """Return `version` with the change from `before` to `after` taken out."""
    places = {(each.kind, each.owner, each.table_id) for each in (version, after, before)}
    if len(places) > 1 or after.name != before.name:
        raise Overlap
    try:
        now, new, old = (orjson.loads(each.body or "") for each in (version, after, before))
        reverted = delta.apply(now, delta.between(new, old))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Overlap from None
    if delta.between(reverted, now) != delta.between(old, new):
        raise Overlap
    return version._replace(body=orjson.dumps(reverted).decode())
