"""A copy of everything held about a member, or for a server."""

import contextlib
import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import orjson

from bot.cards.card import Answer, Button, Card, File, Heavy
from bot.engine import seating
from bot.engine.approvals import REQUEST
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.versions import Unreadable
from bot.features.characters import character_file
from bot.features.history.handlers.log import moment, written
from bot.features.privacy.actions import ExportData
from bot.features.privacy.handlers.forget import place, require_scope
from rules.refusal import Refusal
from rules.text import count
from storage import erasure, journal
from storage.documents import Document
from storage.journal import Entry

PART = 10_000  # log entries in one file

_ZIP_FROM_BYTES, _MOST_BYTES = 2_000_000, 10_000_000
_BOOKKEEPING = ("boards", "once", "tap")
_LEFT_OUT = "Secret NPCs, hidden rolls and fights are included only for tables where you are GM."


@handles(ExportData, read_only=True)
def export(context: Context, action: ExportData) -> Answer:
    require_scope(context, action.scope, "export")
    session, user, runs = context.session, context.user, cache(context.is_gm_of)
    documents: list[Document] = []
    if action.scope == "server":
        everything = [] if action.before else erasure.stored(session)
        documents = [d for d in everything if _may_see(context, d, runs)]
    elif not action.before:
        documents = erasure.held_by(session, user)
    found = session.entries(
        journal.everything(older=bool(action.before), own=action.scope == "me"),
        actor=user,
        before=action.before,
        most=PART + 1,
    )
    entries = [
        e if e.actor == user or (e.table_id and runs(e.table_id)) else e._replace(hidden="")
        for e in found[:PART]
    ]
    tables = [d.table_id for d in erasure.mentioning(session, [str(user)]) if d.kind == "table"]
    about = {
        "format": "derring-data",
        "version": 1,
        "server": _id(context.caller.guild),
        "member": _id(user) if action.scope == "me" else None,
        "gm_of": [_id(t) for t in tables if t and user in context.table_at(t).gms],
    }
    title = f"Your data in {place(context)}" if action.scope == "me" else "This server's data"
    card = Card(title, footnote=_LEFT_OUT * (action.scope == "server"), private=True)
    if len(found) > PART:
        card.controls = [
            Button("Older entries", ExportData(scope=action.scope, before=entries[-1].interaction))
        ]
    held = [
        (d, Character.read(session, d) if d.kind in seating.SHEETS else None) for d in documents
    ]
    return Heavy(_Export(card, about, held, entries).finish)


def _may_see(context: Context, document: Document, runs: Callable[[int], bool]) -> bool:
    """A server's manager may be a player too, so this is no way around a GM's secrets."""
    if document.kind == "table" or document.owner == context.user:
        return True
    if document.owner:  # a request or a stored control can hold a hidden roll's details
        return document.kind not in (REQUEST.kind, "call")
    if document.table_id and runs(document.table_id):
        return True
    npc = Character.read(context.session, document) if document.kind in seating.SHEETS else None
    return npc is not None and not npc.secret


def _id(number: int | None) -> str | None:
    """Many readers of JSON would round an id that was written as a number."""
    return str(number) if number else None


@dataclass
class _Export:
    card: Card
    about: dict[str, Any]
    held: Sequence[tuple[Document, Character[Any] | None]]
    entries: Sequence[Entry]

    def finish(self) -> Card:
        characters = [_described(d, hero) for d, hero in self.held if hero]
        others = [_described(d) for d, hero in self.held if not hero and d.kind not in _BOOKKEEPING]
        log = [_logged(entry) for entry in reversed(self.entries) if entry.public or entry.hidden]
        data = self.about | {"characters": characters, "other": others, "log": log}
        self.card.files = [_packed(orjson.dumps(data, option=orjson.OPT_INDENT_2))]
        self.card.lines = [
            (
                f"{count(len(characters), 'character')} · {count(len(others), 'other record')}"
                f" · {count(len(log), 'log entry', 'log entries')}"
            )
        ]
        return self.card


def _described(document: Document, hero: Character[Any] | None = None) -> dict[str, Any]:
    where = {"kind": document.kind, "owner": _id(document.owner), "table": _id(document.table_id)}
    if hero:
        with contextlib.suppress(Unreadable):
            return where | {"contents": character_file.contents(hero)}
    try:
        return where | {"contents": orjson.loads(document.body or "")}
    except ValueError:  # damaged, but still theirs
        return where | {"contents": document.body}


def _logged(entry: Entry) -> dict[str, Any]:
    return {
        "at": moment(entry.at),
        "member": _id(entry.actor),
        "table": _id(entry.table_id),
        "channel": _id(entry.channel),
        "public": written(entry.public),
        "hidden": written(entry.hidden),
        "undone": entry.undone,
    }


def _packed(content: bytes) -> File:
    if len(content) < _ZIP_FROM_BYTES:
        return File("derring-data.json", content)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("derring-data.json", content)
    if packed.tell() > _MOST_BYTES:
        raise Refusal(
            "That is more than Discord lets the bot send. Ask whoever hosts it for a copy."
        )
    return File("derring-data.zip", packed.getvalue())
