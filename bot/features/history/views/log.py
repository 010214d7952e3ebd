"""The log, a page at a time or as a file, and a roll that is revealed from it."""

from dataclasses import replace
from math import ceil

from bot.cards import markup, pages
from bot.cards.card import Button, Card, File
from bot.cards.markup import ago, member, small
from bot.features.history.actions import DownloadLog, ShowLog
from bot.features.history.reading import Found
from bot.features.history.views import entries
from rules.text import count
from storage.journal import Entry

FILE_BYTES = 8_000_000

_SCREEN, _WIDTH = 24, 40  # the lines that a phone has room for, and the characters in each


def title(name: str | None, actor: int | None) -> str:
    whose = f"Log of {name or 'this table'}"
    return f"{whose} by {member(actor)}" if actor else whose


def page(heading: str, found: Found, asked: ShowLog, here: int) -> Card:
    blocks = [
        entries.block(entry, here) if entries.text_of(entry) else "" for entry in found.entries
    ]
    shown = min(
        pages.split(map(pages.size, blocks))[0].stop,
        pages.split(map(_height, blocks), _SCREEN)[0].stop,
    )
    buttons = []
    if asked.before:
        buttons.append(Button("Newest", replace(asked, before=None, paging=True)))
    if found.more or shown < len(blocks):
        last = found.entries[shown - 1].interaction
        buttons.append(Button("Older", replace(asked, before=last, paging=True)))
    if blocks or asked.before:
        buttons.append(Button("Download", DownloadLog(target=asked.target, actor=asked.actor)))
    lines = pages.apart([block for block in blocks[:shown] if block] or ["Nothing to show."])
    return Card(heading, lines, controls=buttons, private=True, replace=asked.paging)


def _height(block: str) -> int:
    """Return about how many of a phone's lines an entry takes, with the gap after it."""
    if not block:
        return 0
    *lines, _byline = block.split("\n")
    return 2 + sum(ceil(len(markup.shown(line)) / _WIDTH) for line in lines)


def file(heading: str, found: Found, asked: DownloadLog) -> Card:
    records = [entries.record(entry) if entries.text_of(entry) else b"" for entry in found.entries]
    kept = pages.split(map(len, records), FILE_BYTES, len(records))[0].stop
    written = sum(map(bool, records[:kept]))
    buttons = []
    if found.more or kept < len(records):
        last = found.entries[kept - 1].interaction
        buttons.append(Button("Download older", replace(asked, before=last)))
    return Card(
        heading,
        [f"{count(written, 'entry', 'entries')}, oldest first."],
        files=[File("log.txt", b"".join(reversed(records[:kept])))] if written else [],
        controls=buttons,
        private=True,
    )


def revealed(roll: Entry, others: int) -> Card:
    """`others` is how many more hidden rolls the same member made around that time."""
    heading, *lines = roll.hidden.split("\n")
    around = count(others, "other hidden roll") if others else "no other hidden roll"
    who = member(roll.actor or 0)
    note = f"{who} rolled this {ago(roll.at)}, and {around} within ten minutes of it"
    if roll.undone:
        note += ". It has since been undone"
    return Card(heading, [*lines, small(note)])
