"""The values that an undo restores, other than the tracked stats that every card reports."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from bot.cards.markup import bold, member, named, secret
from bot.engine.core import tables
from bot.engine.core.character import Character
from bot.engine.core.versions import Unreadable
from bot.engine.play import seating, story_time
from bot.engine.play.games import game_of
from bot.features.tables import house_rules
from rules.text import clip, listing
from storage.documents import Document
from storage.session import Session

MOST_LINES, _MOST_VALUES = 12, 6


def lines(session: Session, restored: Sequence[Document], *, in_detail: bool) -> Iterator[str]:
    """Without detail, it says nothing of a sheet's contents, which may hold a hidden roll."""
    every = (_line(session, session.before(new.key), new, in_detail=in_detail) for new in restored)
    return itertools.islice(filter(None, every), MOST_LINES)


def new_conditions(was: Character[Any], now: Character[Any]) -> list[str]:
    had = {condition.name for condition in was.profile.conditions}
    return [condition.name for condition in now.profile.conditions if condition.name not in had]


def _line(session: Session, old: Document, new: Document, *, in_detail: bool) -> str:
    with contextlib.suppress(Unreadable):
        if tables.TABLE.kind in (old.kind, new.kind):
            return " · ".join(_of_table(old, new))
        if story_time.STORY_TIME.kind in (old.kind, new.kind):
            return _move("Time", _time(old), _time(new))
        was = Character.read(session, old) if old.kind in seating.SHEETS else None
        now = Character.read(session, new) if new.kind in seating.SHEETS else None
        if was and new.body is None:
            return secret(was, f"{bold(was.name)} is gone")
        if was and now:
            moves = [*_of_profile(was, now), *(f"{c} is back" for c in new_conditions(was, now))]
            if in_detail or now.secret:
                moves += _of_sheet(was, now)
            return secret(now, f"{bold(now.name)}: {' · '.join(moves)}") if moves else ""
    return ""


def _time(stored: Document) -> str:
    shape = story_time.STORY_TIME.shape
    return story_time.written(shape.read(stored).minute) if stored.body else "not kept"


def _of_table(old: Document, new: Document) -> Iterator[str]:
    was, now = (tables.TABLE.read(each) if each.body else tables.Table() for each in (old, new))
    if was.gms != now.gms:
        yield f"GM: {listing(map(member, now.gms)) or 'nobody'}"
    for rule in house_rules.every_rule():
        if rule.of(was) != rule.of(now):
            yield _move(rule.words, *(house_rules.in_words(rule.of(each)) for each in (was, now)))


def _of_profile(was: Character[Any], now: Character[Any]) -> Iterator[str]:
    if was.plain_name != now.plain_name:
        yield f"no longer called {named(was.key, was.plain_name)}"
    if was.owner != now.owner:
        yield f"played by {member(now.owner) if now.owner else 'the GM'} again"
    if was.profile.retired != now.profile.retired:
        yield "retired again" if now.profile.retired else "back in play"
    elif was.table_id != now.table_id:
        yield "back in the seat that they had" if now.table_id else "without a seat again"
    if was.profile.note != now.profile.note:
        yield "the earlier note is back" if now.profile.note else "no note"


def _of_sheet(was: Character[Any], now: Character[Any]) -> list[str]:
    stats = game_of(now).tracked_stats
    if stats(was.sheet) != stats(now.sheet):
        return []
    portable = game_of(now).portable  # without the table's bookkeeping
    before, after = (portable(each.sheet).model_dump(mode="json") for each in (was, now))
    return list(itertools.islice(_differences("", before, after), _MOST_VALUES))


def _differences(label: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        name = new.get("name", "") if old.get("name") == new.get("name") else ""
        for key in {**old, **new}:
            yield from _differences(f"{name} {key}".strip(), old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from _differences(label, *pair)
    elif isinstance(old, dict | list) or isinstance(new, dict | list):
        yield f"{label.replace('_', ' ')} as before"
    else:
        yield _move(label, old, new)


def _move(label: str, old: object, new: object) -> str:
    return f"{clip(label.replace('_', ' '), 60)} {_written(old)} → {_written(new)}"


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else clip(str(value), 40)
