"""Catching up: what has happened since the caller last acted, and the GM's transcript of it all."""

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
from bot.features.history import reading
from bot.features.history.actions import DownloadTranscript, ShowRecap
from bot.features.history.views import recap as views
from bot.features.history.views import transcript
from bot.features.history.views.restored import new_conditions
from rules.model import Model
from storage import changes, undo
from storage.changes import Change
from storage.journal import Entry

PAGE = 30  # entries, at most
PART, READ_AT_ONCE = 50_000, 1000  # entries of a transcript

_PART_CHARACTERS = 10_000_000


@handles(ShowRecap, read_only=True, prefetch=[characters.whole_table])
def show_recap(context: Context, action: ShowRecap) -> Card:
    own = reading.search(context, 1, actor=context.user).entries
    since = own[0] if own else None
    if action.after:
        found = reading.following(context, action.after, PAGE)
        return views.recap(context, found, since, later_page=True)
    start = since.interaction if since else _a_page_back(context)
    later = context.session.changes(changes.AFTER_ENTRY, table_id=context.table_id, cursor=start)
    net = views.net_changes(list(_net(context, later)), complete=len(later) < changes.REACH)
    return views.recap(context, reading.following(context, start, PAGE), since, net=net)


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


def _a_page_back(context: Context) -> int | None:
    """Where to start for someone who has never acted here."""
    latest = reading.search(context, PAGE + 1).entries
    return latest[PAGE].interaction if len(latest) > PAGE else None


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
