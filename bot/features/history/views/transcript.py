"""The whole campaign as a text to read: day by day, without what was undone."""

import io
import itertools
import zipfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from bot.cards.card import Button, Card, File
from bot.cards.markup import SMALL
from bot.features.history.actions import DownloadTranscript
from bot.features.history.views import entries
from bot.features.history.views.log import FILE_BYTES
from rules.text import count
from storage.journal import Entry

_INDENT = " " * len("00:00  ")


def card(every: Sequence[Entry], *, more: bool) -> Card:
    kept = [entry for entry in every if entries.stands(entry)]
    summary = f"{count(len(kept), 'entry', 'entries')}, oldest first. Times are UTC."
    note = "It includes hidden rolls and private threads, each marked [hidden]."
    next_part = [DownloadTranscript(after=every[-1].interaction)] if more else []
    return Card(
        "The campaign so far",
        [summary],
        footnote=note,
        files=[_file("\n".join(_lines(kept)).encode())] if kept else [],
        controls=[Button("Next part", action) for action in next_part],
        private=True,
    )


def _lines(kept: Sequence[Entry]) -> Iterator[str]:
    session = None
    for day, of_the_day in itertools.groupby(kept, lambda entry: _time(entry).date()):
        yield _heading(f"{day:%A} {day.day} {day:%B %Y}", "=")
        for entry in of_the_day:
            if (number := entries.session_number(entry)) not in (None, session):
                session = number
                yield _heading(entries.written(entries.title_of(entries.text_of(entry))), "-")
            yield _paragraph(entry)


def _heading(text: str, rule: str) -> str:
    return f"{text}\n{rule * len(text)}\n"


def _paragraph(entry: Entry) -> str:
    title, *lines = entries.text_of(entry).split("\n")
    if entry.spoken:
        title += ":"
    if entry.hidden:
        title += " [hidden]"
    body = [line for line in lines if entry.spoken or not line.startswith(SMALL)]
    text = f"\n{_INDENT}".join(entries.written("\n".join([title, *body])).splitlines())
    return f"{_time(entry):%H:%M}  {text}\n"


def _time(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.at, UTC)


def _file(content: bytes) -> File:
    if len(content) <= FILE_BYTES:
        return File("transcript.txt", content)
    return zipped("transcript.txt", content)


def zipped(name: str, content: bytes) -> File:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return File(f"{name.partition('.')[0]}.zip", packed.getvalue())
