"""The file that `/data export` gives."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import orjson

from bot.cards.card import Card, File
from bot.engine.core.character import Character
from bot.engine.core.versions import Unreadable
from bot.features.characters import character_file
from bot.features.history.views.entries import moment, written
from bot.features.history.views.transcript import zipped
from bot.features.journal.state import PICTURE
from rules.refusal import Refusal
from rules.text import count
from storage.changes import Copy
from storage.delta import Delta
from storage.documents import Document
from storage.journal import Entry

_ZIP_FROM_BYTES, _MOST_BYTES = 2_000_000, 10_000_000
_PICTURES_BYTES = 6_000_000
_LEFT_OUT = '{"left_out": "There is no room for this picture. Save it from its page."}'
_GM_NOTES = "secret_notes"
_GM_NOTES_ONWARD = re.compile(f'"{_GM_NOTES}".*', re.DOTALL)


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
    sheets, documents = export.sheets, list(_with_room_for_pictures(export.documents))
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
        "kept_for_undo": [
            {"key": c.key, "replaced": _owners_part(c.contents)}
            for c in export.earlier
            if c.kind != PICTURE.kind
        ],
    }
    file = _packed(orjson.dumps(data, option=orjson.OPT_INDENT_2))
    counts = [
        count(len(characters), "character"),
        count(len(others), "other record"),
        count(len(log), "log entry", "log entries"),
    ]
    return replace(card, lines=[" · ".join(counts)], files=[file])


def _with_room_for_pictures(documents: list[Document]) -> Iterator[Document]:
    """A journal's pictures could fill many files, so those past the first few are only listed."""
    room = _PICTURES_BYTES
    for document in documents:
        if document.kind == PICTURE.kind:
            room -= len(document.body or "")
        is_left_out = room < 0 and document.kind == PICTURE.kind
        yield document._replace(body=_LEFT_OUT) if is_left_out else document


def without_note(body: str) -> str:
    return orjson.dumps(orjson.loads(body) | {"note": ""}).decode()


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
    return where | {"contents": _owners_part(document.body)}


def _owners_part(contents: str | Delta | None) -> Any:
    """A body or a delta, without the GM's notes on a character."""
    value: Any = contents
    if isinstance(contents, str):
        try:
            value = orjson.loads(contents)
        except ValueError:  # damaged, but still theirs
            return _GM_NOTES_ONWARD.sub("", contents)
    if isinstance(value, list):  # a delta that replaces everything holds the body
        return [_owners_part(each) if isinstance(each, dict) else each for each in value]
    if isinstance(value, dict):
        return {key: inner for key, inner in value.items() if key != _GM_NOTES}
    return value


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
    packed = zipped("derring-data.json", content)
    if len(packed.content) > _MOST_BYTES:
        raise Refusal(
            "That is more than Discord lets the bot send. Ask whoever hosts it for a copy."
        )
    return packed
