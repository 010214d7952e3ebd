"""Entries as a story, in order: speech stands out, a fight is one passage, and dice are small."""

import bisect
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from bot.cards import pages
from bot.cards.markup import BOLD, SMALL, ago, bold, small
from bot.engine.core import tables
from bot.engine.core.character import CHARACTER
from bot.engine.core.context import Context
from bot.engine.live import waits
from bot.engine.play.games import games
from bot.engine.play.roll_requests import ROLL_REQUEST
from bot.features.history.reading import Found
from bot.features.history.views import entries
from rules.text import abridged, count, listing, upper_first
from storage.journal import Entry

ROOM, MOST_PASSAGES = 1300, 14  # of a page: about a screen and a half

_MOST_LISTED = 4
_SETTINGS = {tables.TABLE.kind, tables.LINK.kind, "reminders"}
_SHEETS = {CHARACTER, "pack", "counters", "portrait"}
_ASKS, _AWAITS = "The GM asks for ", "Waiting for "  # how a request's title and last lines begin


def fitting(context: Context, found: Found, *, from_end: bool = False) -> Found:
    """Return the first entries, or the last, that make one page."""
    every, still_open = found.entries, _still_open(context)

    def part(length: int) -> list[Entry]:
        return every[len(every) - length :] if from_end else every[:length]

    def overflows(length: int) -> bool:
        lines = _passages(part(length), still_open)
        return len(lines) > 1 and (len(lines) > MOST_PASSAGES or not pages.fits(lines, ROOM))

    length = bisect.bisect_left(range(1, len(every) + 1), True, key=overflows)
    return Found(part(length), found.more or length < len(every))


def told(context: Context, every: Sequence[Entry]) -> list[str]:
    """Return a page's lines, under one that says when it begins and links to there."""
    still_open = _still_open(context)
    first = next((entry for entry in every if _is_news(entry, still_open)), None)
    if first is None:
        return []
    return [small(_linked(f"From {ago(first.at)}", first)), *_passages(every, still_open)]


def _still_open(context: Context) -> set[int]:
    """Open waits are known by their time."""
    return {wait.since for wait in waits.at_table(context)}


def _is_news(entry: Entry, still_open: Collection[int]) -> bool:
    """What only waited for an answer is told by that answer."""
    is_answered = entry.waited and not entry.rolled and entry.at not in still_open
    return entries.stands(entry) and not (is_answered or _only_changed(entry, _SETTINGS))


def _only_changed(entry: Entry, kinds: set[str]) -> bool:
    changed = entries.kinds_changed(entry)
    return bool(changed) and changed <= kinds and not (entry.rolled or entry.spoken or entry.waited)


def _passages(every: Sequence[Entry], still_open: Collection[int]) -> list[str]:
    """Each session's heading stands alone, between what came before it and after."""
    news = (entry for entry in every if _is_news(entry, still_open))
    stretches = groupby(news, lambda entry: bool(entries.session_number(entry)))
    return [line for _, stretch in stretches for line in _stretch(stretch)]


def _stretch(news: Iterable[Entry]) -> list[str]:
    """A scene is told where it began, and small changes come last."""
    groups: list[list[Entry]] = []
    scenes: dict[str, list[Entry]] = {}  # those that are on, by key
    changes = []
    for entry in news:
        if key := _scene_of(entry):
            if key not in scenes:
                groups.append(scenes.setdefault(key, []))
            scenes[key].append(entry)
            if _ends_a_scene(entry):
                del scenes[key]
        elif entry.actor and _only_changed(entry, _SHEETS):
            changes.append(_marked(entries.gist(entry), [entry]))
        else:
            groups.append([entry])
    lines = [_scene(group) if len(group) > 1 else _line(group[0]) for group in groups]
    if changes:
        lines.append(small("; ".join(abridged(list(dict.fromkeys(changes)), _MOST_LISTED))))
    return lines


def _scene_of(entry: Entry) -> str:
    last = entry.touched.rpartition(" ")[2]
    is_its_own = entry.spoken or entries.session_number(entry) or _is_a_request(entry)
    return last if ":" in last and not is_its_own else ""


def _ends_a_scene(entry: Entry) -> bool:
    return any(kind.endswith(".over") for kind in entries.kinds_changed(entry))


def _scene(group: Sequence[Entry]) -> str:
    """Who was in it, its last roll, and how it ended."""
    nouns = {g.scenes.type.kind: g.scenes.type.noun for g in games().values() if g.scenes}
    noun = nouns.get(_scene_of(group[0]).partition(":")[0], "a scene")
    rolls, last = [entry for entry in group if entry.rolled], group[-1]
    names = entries.names_in("\n".join(entries.title_of(entries.text_of(each)) for each in group))
    heading = [bold(upper_first(noun)), listing(abridged(names, _MOST_LISTED))]
    heading.append(count(len(rolls), "roll") if rolls else "")
    outcomes = [entries.gist(entry) for entry in (*rolls[-1:], last)]
    if _ends_a_scene(last):
        outcomes += entries.verdict(last)
    latest = ". ".join(outcome.rstrip(".") for outcome in dict.fromkeys(outcomes))
    return f"{_linked(_marked(' · '.join(filter(None, heading)), group), group[0])}\n{latest}."


def _line(entry: Entry) -> str:
    if _is_a_request(entry):
        return _linked(_marked(_request(entry), [entry]), entry)
    line = _marked(entries.gist(entry), [entry])
    if entry.spoken:
        return line
    if entries.session_number(entry):
        return bold(line)
    if entry.waited:
        return _linked(line, entry)
    return small(line) if entry.rolled else line


def _is_a_request(entry: Entry) -> bool:
    is_about_one = ROLL_REQUEST.kind in entries.kinds_changed(entry) or not entry.touched
    return is_about_one and not entry.spoken and entries.text_of(entry).startswith(_ASKS)


def _request(entry: Entry) -> str:
    """What was asked for, from whom, why, and what failing costs."""
    title, *lines = entries.text_of(entry).split("\n")
    whom, stakes = [], []
    for line in lines:
        if line.startswith(_AWAITS) and not line.isprintable():  # a typed reason has no markup
            whom += entries.names_in(line) or [line.removeprefix(_AWAITS).partition(":")[0]]
        elif line.startswith(BOLD):
            stakes.append(f"failing costs {line}")
        elif not line.startswith(SMALL):
            stakes.append(entries.shortened(line))
    asked = f"{title} from {listing(abridged(whom, _MOST_LISTED))}" if whom else title
    return ": ".join(filter(None, [asked, " · ".join(stakes)]))


def _marked(line: str, group: Sequence[Entry]) -> str:
    return f"{line} · hidden" if any(entry.hidden for entry in group) else line


def _linked(line: str, entry: Entry) -> str:
    return f"{line} · {entries.link_to(entry)}" if entry.message else line
