"""The file that `/data export` gives."""

import contextlib
import io
import zipfile
from dataclasses import dataclass, field
from typing import Any

import orjson

from bot.cards.card import Card, File
from bot.engine.character import Character
from bot.engine.versions import Unreadable
from bot.features.characters import character_file
from bot.features.history.views.entries import moment, written
from rules.refusal import Refusal
from rules.text import count
from storage.changes import Copy
from storage.documents import Document
from storage.journal import Entry

_ZIP_FROM_BYTES, _MOST_BYTES = 2_000_000, 10_000_000


@dataclass
class Export:
    guild: int
    member: int | None  # None for a whole server
    gm_of: list[int]
    entries: list[Entry] = field(default_factory=list)  # newest first
    documents: list[Document] = field(default_factory=list)
    sheets: dict[str, Character[Any]] = field(default_factory=dict)  # of those documents, by key
    earlier: list[Copy] = field(default_factory=list)


def attach(card: Card, export: Export) -> Card:
    sheets, documents = export.sheets, export.documents
    characters = [_described(d, sheets[d.key]) for d in documents if d.key in sheets]
    others = [_described(d) for d in documents if d.key not in sheets]
    log = [_logged(entry) for entry in reversed(export.entries) if entry.public or entry.hidden]
    data = {
        "format": "derring-data",
        "version": 1,
        "server": _id(export.guild),
        "member": _id(export.member),
        "gm_of": [_id(table_id) for table_id in export.gm_of],
        "characters": characters,
        "other": others,
        "log": log,
        "kept_for_undo": [{"key": c.key, "replaced": c.contents} for c in export.earlier],
    }
    card.files = [_packed(orjson.dumps(data, option=orjson.OPT_INDENT_2))]
    counts = [
        count(len(characters), "character"),
        count(len(others), "other record"),
        count(len(log), "log entry", "log entries"),
    ]
    card.lines = [" · ".join(counts)]
    return card


def _id(number: int | None) -> str | None:
    """Many readers of JSON would round an id that was written as a number."""
    return str(number) if number else None


def _described(document: Document, hero: Character[Any] | None = None) -> dict[str, Any]:
    where = {
        "key": document.key,
        "kind": document.kind,
        "owner": _id(document.owner),
        "table": _id(document.table_id),
    }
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
