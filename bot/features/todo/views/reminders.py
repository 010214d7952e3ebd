"""A table's reminder settings, a reminder, and a skip that nobody asked for."""

from collections.abc import Mapping, Sequence

from bot.cards import pages
from bot.cards.card import Accent, Button, Card
from bot.cards.markup import ago, channel, command, small
from bot.engine.core.context import Context
from bot.engine.live import waits
from bot.engine.live.waits import Wait
from bot.features.todo import state
from bot.features.todo.actions import MuteReminders, ShowTodo
from bot.features.todo.state import Reminders
from bot.features.todo.views.todo import owed
from rules import spans

_MUTE = Button("Mute my reminders", MuteReminders(muted=True))
_UNMUTE = Button("Unmute my reminders", MuteReminders(muted=False))
_SKIPPED_ROOM = 2000  # the changes to sheets are added below


def settings(reminders: Reminders | None, *, is_muted: bool = False, private: bool = False) -> Card:
    if reminders is None:
        how = f"The GM turns them on with {command('table reminders')} and a span such as 24h."
        return Card("Reminders are off", [how], private=private)
    lines = [f"Whoever has been awaited for {_written(reminders.after)} is pinged once."]
    if reminders.skip_after:
        lines.append(f"After {_written(reminders.skip_after)} in all, play goes on without them.")
    controls = [_UNMUTE if is_muted else _MUTE]
    return Card("Reminders are on", lines, controls=controls, private=private)


def out_of_reach(cures: Mapping[int, str]) -> Card:
    lines = pages.first([f"{channel(place)}: {cure}" for place, cure in cures.items()])
    footnote = "Until then, nobody there is reminded or skipped."
    title = "The bot cannot post reminders everywhere"
    return Card(title, lines, footnote=footnote, accent=Accent.PARTIAL, private=True)


def muting(*, muted: bool) -> Card:
    if not muted:
        return Card("Reminders will ping you again", controls=[_MUTE], private=True, replace=True)
    lines = ["They still name you, and a table that skips will still skip you."]
    title = "Reminders in this server will not ping you"
    return Card(title, lines, controls=[_UNMUTE], private=True, replace=True)


def reminder(context: Context, reminders: Reminders, due: Sequence[Wait]) -> Card:
    lines, members = [], set[int]()
    is_run = context.table.gms or not context.table.had_gm  # a skip is taken in the GM's name
    for wait in due:
        awaited = waits.awaited(context, wait)
        members.update(awaited)
        skip_at = reminders.skip_due(wait) if is_run else None
        skip = f" · play goes on {ago(skip_at)}" if skip_at else ""
        lines.append(f"{owed(wait, awaited)}\n{small(f'Began {ago(wait.since)}{skip}')}")
    return Card(
        "Still waiting",
        pages.first(lines),
        accent=Accent.PARTIAL,
        controls=[Button("My to-do list", ShowTodo(), "primary"), _MUTE],
        ping=[user for user in sorted(members) if not state.is_muted(context, user)],
    )


def skipped(
    context: Context, reminders: Reminders, due: Sequence[Wait], following: Sequence[Card]
) -> Card:
    """A card that is only a title would say no more than this one does."""
    lines = [owed(wait, waits.awaited(context, wait)) for wait in due]
    telling = [card for card in following if card.lines or card.controls or card.also]
    title = f"Skipped after {_written(reminders.skip_after or 0)}"
    return Card(title, pages.first(lines, _SKIPPED_ROOM), also=telling)


def _written(seconds: int) -> str:
    return spans.written(seconds // 60)
