"""The list of what is awaited, and the GM's nudge."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bot.cards import pages
from bot.cards.card import Accent, Button, Card
from bot.cards.markup import RULE, ago, bold, channel, command, member, plain, small
from bot.engine.core.character import Character
from bot.engine.live.waits import Wait
from bot.engine.play.guides import ShowSheet
from bot.features.todo.actions import AnswerWait, Nudge, SetAway, ShowTodo, ShowWhoIsAway, SkipWait
from rules.text import clip, listing, upper_first

_ON_A_PAGE = 8  # each may need a row and two buttons, and a message holds 40 components


class Item(NamedTuple):
    table_id: int
    wait: Wait
    awaited: Sequence[int]  # members
    is_own: bool
    is_in_reach: bool  # what arose in private is answered only there
    stands_in: bool  # the caller answers as GM, for a player who is away


class Pick(NamedTuple):
    """A choice on the caller's own sheet, which holds nobody up."""

    hero: Character[Any]
    what: str
    is_own: bool = True


def listed(items: Sequence[Item | Pick], number: int, *, is_away: bool, is_gm: bool) -> Card:
    page = pages.even_page(number, items, most=_ON_A_PAGE)
    shown = list(enumerate(items, 1))[page.cut]
    lines = ["You are marked away, until your next action."] if is_away else []
    for is_own, numbered in groupby(shown, lambda pair: pair[1].is_own):
        if not is_own:
            lines += [RULE, bold("Holding things up")]
        lines += [_line(place, item) for place, item in numbered]
    rows = [_buttons(place, item) for place, item in shown]
    last = [Button("I'm back" if is_away else "Away", SetAway(away=not is_away))]
    if is_gm:
        last.append(Button("Who is away", ShowWhoIsAway()))
    rows.append([*page.buttons(lambda to: ShowTodo(page=to)), *last])
    has_own = any(item.is_own for item in items)
    return Card(
        "Waiting on you" if has_own else "Nothing is waiting on you",
        lines,
        footnote=page.footnote,
        accent=Accent.PARTIAL if has_own else Accent.SUCCESS,
        controls=[row for row in rows if row],
        private=True,
        replace=number > 0,
        shows=ShowTodo(page=page.number),
    )


def _line(number: int, item: Item | Pick) -> str:
    if isinstance(item, Pick):
        return f"{bold(number)} · {item.hero.name} has {item.what}"
    wait = item.wait
    task = _task(wait) if item.is_own else owed(wait, item.awaited)
    task += " (their player is away)" if item.stands_in else ""
    place = channel(wait.channel) if item.is_in_reach else f"Only in {channel(wait.channel)}"
    return f"{bold(number)} · {task}\n{small(f'{place} · {ago(wait.since)}')}"


def _buttons(number: int, item: Item | Pick) -> list[Button]:
    if isinstance(item, Pick):
        opening = ShowSheet(character=item.hero.ref, private=True)
        return [Button(f"{number} · Open the sheet", opening)]
    if not item.is_in_reach:
        return []
    table_id, wait = item.table_id, item.wait
    skip = [Button(f"{number} · Skip", SkipWait(table_id=table_id, wait=wait.key))]
    skip = skip if wait.skip else []
    if item.is_own:
        label = f"{number} · {clip(upper_first(plain(wait.what).partition(':')[0]), 30)}"
        answer = Button(label, AnswerWait(table_id=table_id, wait=wait.key), "primary")
        return [answer, *skip] if item.stands_in else [answer]
    return [Button(f"{number} · Nudge", Nudge(table_id=table_id, wait=wait.key)), *skip]


def _task(wait: Wait) -> str:
    return f"{wait.character.name} to {wait.what}" if wait.character else upper_first(wait.what)


def owed(wait: Wait, awaited: Sequence[int]) -> str:
    """Who is awaited, and for what: "@ann: Vesna to defend"."""
    return f"{listing(map(member, awaited), 'or') or 'The GM'}: {_task(wait)}"


def nudge(wait: Wait, awaited: Sequence[int]) -> Card:
    hint = f"The wait began {ago(wait.since)}. {command('todo')} has the button."
    lines = [owed(wait, awaited), small(hint)]
    return Card("A nudge from the GM", lines, accent=Accent.PARTIAL, ping=awaited)
