"""The table's history, a page at a time or as a file."""

import re
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from bot.cards import pages
from bot.cards.card import Answer, Button, Card, File, Heavy
from bot.cards.markup import BOLD, END, TIME, ago, bold, channel, link, member, plain, small, strike
from bot.engine import characters
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.features.history.actions import DownloadLog, ShowLog
from rules.model import Model
from rules.refusal import Refusal
from rules.text import clip, count
from storage import journal
from storage.journal import Entry

PAGE, DOWNLOAD = 8, 5000  # entries

_OPENING, _MOST_LINES, _LONGEST_LINE = 3, 7, 240  # of one entry on a page; a download has them all
_FILE_BYTES = 8_000_000
_TIME = re.compile(f"{TIME}(\\d+):R{END}")


class _Found(NamedTuple):
    title: str
    subject: str | None  # a ref
    entries: list[Entry]  # newest first, without what the caller may not read
    older: int | None  # the interaction from which to go on


@handles(ShowLog, read_only=True)
def log(context: Context, action: ShowLog) -> Card:
    title, subject, entries, older = _search(
        context, action.target, action.actor, action.before, PAGE
    )
    blocks = [_block(entry, context.caller.channel) for entry in entries]
    shown = pages.split(map(pages.size, blocks))[0].stop
    if shown < len(blocks):
        older = entries[shown - 1].interaction
    buttons = (
        [Button("Newest", ShowLog(target=subject, actor=action.actor, paging=True))]
        if action.before
        else []
    )
    buttons += (
        [Button("Older", ShowLog(target=subject, actor=action.actor, before=older, paging=True))]
        if older
        else []
    )
    buttons += (
        [Button("Download", DownloadLog(target=subject, actor=action.actor))]
        if entries or action.before or older
        else []
    )
    nothing = f"Nothing in these {journal.SEARCH_DEPTH:,} entries." if older else "Nothing to show."
    lines = pages.apart(blocks[:shown] or [nothing])
    return Card(title, lines, controls=buttons, private=True, replace=action.paging)


@handles(DownloadLog, read_only=True)
def download(context: Context, action: DownloadLog) -> Answer:
    return Heavy(
        partial(
            _file,
            _search(context, action.target, action.actor, action.before, DOWNLOAD),
            action.actor,
        )
    )


def _search(
    context: Context, target: str | None, actor: int | None, before: int | None, most: int
) -> _Found:
    hero = _subject(context, target) if target else None
    is_gm, older = context.is_gm, before is not None
    place = {"table_id": context.table_id, "before": before}
    search = journal.history(older=older, about=bool(hero), by=bool(actor), as_gm=is_gm)
    filters = {"subject": hero and hero.key, "actor": actor, "reader": context.user}
    found = context.session.entries(search, most=most + 1, **place, **filters)
    last = found[most - 1 : most] if len(found) > most else []
    if not last and (hero or actor):
        last = context.session.entries(journal.search_end(older=older), **place)
    readable = [
        e if is_gm or e.actor == context.user else e._replace(hidden="") for e in found[:most]
    ]
    title = f"Log of {hero.name if hero else 'this table'}{f' by {member(actor)}' if actor else ''}"
    return _Found(
        title, hero.ref if hero else None, readable, last[0].interaction if last else None
    )


def _subject(context: Context, typed: str) -> Character[Any]:
    try:
        return characters.viewed(context, Model, typed)
    except Refusal:  # what a secret NPC did in public is no secret
        return characters.target(context, Model, typed)


def _text(entry: Entry) -> str:
    return f"{entry.hidden}\n{entry.public}".strip("\n")


def _notes(entry: Entry) -> list[str]:
    return ["hidden"] * bool(entry.hidden) + ["undone"] * entry.undone


def _link(entry: Entry) -> str:
    return link(entry.guild, entry.channel or 0, entry.interaction)


def _block(entry: Entry, here: int) -> str:
    whole = kept = _text(entry).split("\n")
    if len(whole) > _MOST_LINES:  # a card ends with its befores and afters, which matter most
        moves = [line for line in whole[_OPENING:] if "→" in line]
        kept = (whole[:_OPENING] + moves)[:_MOST_LINES]
    title, *lines = (
        line if len(line) <= _LONGEST_LINE else clip(plain(line), _LONGEST_LINE) for line in kept
    )
    if len(whole) > len(kept):
        lines.append(small(f"… {count(len(whole) - len(kept), 'more line')} in the download"))
    where = [channel(entry.channel)] if entry.channel and entry.channel != here else []
    byline = " · ".join(
        [member(entry.actor or 0), ago(entry.at), *where, *_notes(entry), _link(entry)]
    )
    title = title.replace(BOLD, "")
    return "\n".join([strike(title) if entry.undone else bold(title), *lines, small(byline)])


def moment(unix_time: int) -> str:
    return datetime.fromtimestamp(unix_time, UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def written(text: str) -> str:
    """An entry's text as a file shows it."""
    return plain(_TIME.sub(lambda time: f"at {moment(int(time[1]))}", text))


def _record(entry: Entry) -> bytes:
    byline = [moment(entry.at), f"@{entry.actor}", *_notes(entry), plain(_link(entry))]
    return f"{' · '.join(byline)}\n{written(_text(entry))}\n\n".encode()


def _file(found: _Found, actor: int | None) -> Card:
    records = [_record(entry) for entry in found.entries]
    kept = pages.split(map(len, records), _FILE_BYTES, DOWNLOAD)[0].stop
    older = found.entries[kept - 1].interaction if kept < len(records) else found.older
    return Card(
        found.title,
        [f"{count(kept, 'entry', 'entries')}, oldest first."],
        controls=[
            Button("Download older", DownloadLog(target=found.subject, actor=actor, before=older))
        ]
        if older
        else [],
        files=[File("log.txt", b"".join(reversed(records[:kept])))] if kept else [],
        private=True,
    )
