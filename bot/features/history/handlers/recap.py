"""Catching up: what the caller has not yet been shown, and the GM's transcript of it all."""

import contextlib
from collections.abc import Iterator
from typing import Any

from bot.cards.card import Answer, Card, Heavy
from bot.cards.words import dotted
from bot.engine.cast import characters, effects
from bot.engine.core import audiences
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.core.versions import Unreadable
from bot.engine.play.changes import describe
from bot.engine.play.games import game_of
from bot.features.history import reading, starting
from bot.features.history.actions import DownloadTranscript, ShowEarlier, ShowRecap
from bot.features.history.reading import Found
from bot.features.history.views import recap as views
from bot.features.history.views import story, transcript
from bot.features.history.views.restored import new_conditions
from rules.model import Model
from storage import changes, undo
from storage.changes import Change
from storage.journal import Entry

PAGE = 150  # entries, at most
PART, READ_AT_ONCE = 50_000, 1000  # entries of a transcript

_PART_CHARACTERS = 10_000_000


@handles(ShowRecap, prefetch=[characters.whole_table])
def show_recap(context: Context, action: ShowRecap) -> Card:
    """Only a page that starts at the caller's bookmark, or skips to the latest, moves it."""
    bookmark = starting.bookmark(context)
    start = starting.since(context, action.since) if action.since else action.after or bookmark
    is_plain = not (action.since or action.after)
    if action.latest or (is_plain and not bookmark):
        title, found = "Lately at this table", _page_before(context, None)._replace(more=False)
        start = bookmark = (
            starting.before(context, found.entries[0].interaction) if found.entries else None
        )
    else:
        title = views.title(action)
        found = story.fitting(context, reading.following(context, start, PAGE))
    net = [] if action.after else _net_since(context, start)
    if start == bookmark and net and not found.more:  # they may come of entries that are hidden
        starting.move_bookmark(context, reading.newest(context))
    elif start == bookmark and found.entries:
        starting.move_bookmark(context, found.entries[-1].interaction)
    is_all_own = all(entry.actor == context.user for entry in found.entries)
    if title == views.NEW and found.entries and is_all_own and not found.more:
        found = Found([], more=False)
    card = views.recap(context, title, found, net)
    context.characters.clear()  # they were only looked at
    return card


@handles(ShowEarlier, read_only=True)
def show_earlier(context: Context, action: ShowEarlier) -> Card:
    return views.earlier(context, _page_before(context, action.before), action.before)


@handles(DownloadTranscript, read_only=True)
def download_transcript(context: Context, action: DownloadTranscript) -> Answer:
    context.require_gm("download the transcript")
    entries: list[Entry] = []
    size, more = 0, False

    def gather(context: Context) -> bool:
        nonlocal size, more
        context.require_gm("download the transcript")
        after = entries[-1].interaction if entries else action.after
        page, more = reading.following(context, after, READ_AT_ONCE)
        entries.extend(page)
        size += sum(len(entry.public) + len(entry.hidden) for entry in page)
        return more and len(entries) < PART and size < _PART_CHARACTERS

    return Heavy(lambda: transcript.card(entries, more=more), gather)


def _page_before(context: Context, before: int | None) -> Found:
    """The page that ends before an interaction, or the last. `more` is about earlier entries."""
    entries, more = reading.search(context, PAGE, before=before)
    return story.fitting(context, Found(entries[::-1], more), from_end=True)


def _net_since(context: Context, start: int | None) -> list[str]:
    later = context.session.changes(changes.AFTER_ENTRY, table_id=context.table_id, cursor=start)
    return views.net_changes(list(_net(context, later)), complete=len(later) < changes.REACH)


def _net(context: Context, later: list[Change]) -> Iterator[tuple[Character[Any], str]]:
    """How each character differs from what it was before these changes."""
    session = context.session
    before = undo.as_they_were(session, later)
    for hero in characters.on_stage(context, Model):
        if hero.key not in before:
            continue
        was = Character.read(session, before[hero.key])
        if was is None or was.table_id != hero.table_id or was.profile.retired:
            yield hero, "new at the table"
            continue
        if not hero.secret and not audiences.includes(context, audiences.of_numbers(was)):
            continue  # what it was before it was revealed stays secret
        stats = game_of(hero).tracked_stats
        with contextlib.suppress(Unreadable):
            parts = [
                describe(stats(was.sheet), stats(hero.sheet)),
                *(f"now {name}" for name in new_conditions(was, hero)),
                effects.ended(was.profile, hero.profile),
            ]
            if moves := dotted(parts):
                yield hero, moves
