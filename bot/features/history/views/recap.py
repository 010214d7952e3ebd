"""A recap: one line for each thing that happened, and each character's net change."""

from collections.abc import Collection, Sequence
from typing import Any

from bot.cards import pages
from bot.cards.card import Button, Card
from bot.cards.markup import ago, bold, for_everyone, secret, small
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.live import waits
from bot.features.history.actions import DownloadTranscript, ShowRecap
from bot.features.history.reading import Found
from bot.features.history.views import entries
from storage.changes import REACH
from storage.journal import Entry

_NET_ROOM = 1400  # of the page


def net_changes(moved: Sequence[tuple[Character[Any], str]], *, complete: bool) -> list[str]:
    """`complete` is false if there have been more changes than are kept."""
    # Secret lines are cut apart, so that "and 3 more" never counts them for a player.
    public = [f"{bold(hero.name)}: {moves}" for hero, moves in moved if not hero.secret]
    private = [(hero, f"{bold(hero.name)}: {moves}") for hero, moves in moved if hero.secret]
    lines = ["", small("In all"), *pages.first(public, _NET_ROOM)] if public else []
    if private:
        shown = pages.first([line for _hero, line in private], _NET_ROOM // 2)
        lines.append(secret([hero for hero, _line in private], "\n".join(shown)))
    if public and not complete:
        lines.append(small(f"Those are from the table's last {REACH} changes."))
    return lines


def recap(
    context: Context,
    found: Found,
    since: Entry | None,
    *,
    net: Sequence[str] = (),
    later_page: bool = False,
) -> Card:
    still_open = {wait.since for wait in waits.at_table(context)}
    lines = [_line(entry) if _is_news(entry, still_open) else "" for entry in found.entries]
    shown = pages.split(map(pages.size, lines), pages.ROOM - sum(map(pages.size, net)))[0].stop
    told = [line for line in lines[:shown] if line]
    if not (told or any(map(for_everyone, net)) or (net and context.is_gm)):
        told = ["Nothing has happened."]
    buttons = []
    if found.more or shown < len(lines):
        last = found.entries[shown - 1].interaction
        buttons.append(Button("What came next", ShowRecap(after=last)))
    if context.is_gm:
        buttons.append(Button("Whole transcript", DownloadTranscript()))
    title = f"Since you last acted, {ago(since.at)}" if since else "Lately at this table"
    return Card(
        "And then" if later_page else title,
        [*told, *net],
        controls=buttons,
        private=True,
    )


def _is_news(entry: Entry, still_open: Collection[int]) -> bool:
    """What only waited for an answer is told by that answer. Open waits are known by their time."""
    is_answered = entry.waited and not entry.rolled and entry.at not in still_open
    return entries.stands(entry) and not is_answered


def _line(entry: Entry) -> str:
    after = ["hidden"] if entry.hidden else []
    if entry.message:
        after.append(entries.link_to(entry))
    return " · ".join([entries.gist(entry), *after])
