"""Reminding whoever is awaited, and going on without them.

A table with reminders has one timer, and commands never touch it. It is set for the next thing that
is due, and never for later than a wait which began just now would be.

A reminder counts only once Discord has taken it. Until then it is tried again, with no skip.
"""

from collections.abc import Collection
from dataclasses import replace

from bot.cards.card import Answer, Card
from bot.engine.cast.naming import Undecided
from bot.engine.core import tables, timers
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles, run
from bot.engine.live import failed_posts, waits
from bot.engine.live.waits import Wait
from bot.engine.play import story_time
from bot.features.todo import state
from bot.features.todo.actions import (
    CheckWaits,
    MuteReminders,
    NoteReminded,
    RemindChannel,
    SetReminders,
    ShowReminders,
)
from bot.features.todo.state import MUTED, REMINDERS, Muted, Reminders
from bot.features.todo.views import reminders as views
from rules import spans
from rules.refusal import Refusal
from rules.text import fold

SHORTEST, LONGEST = 5, 90 * spans.DAY  # minutes

_MOST_SKIPS, _MOST_REFUSALS = 100, 5  # in one step, which holds the writer
_RETRY_SECONDS = 600
_OFF = ("off", "never", "no", "none", "0")


@handles(ShowReminders, read_only=True)
def show(context: Context, _action: ShowReminders) -> Card:
    is_muted = state.is_muted(context, context.user)
    return views.settings(REMINDERS.get(context), is_muted=is_muted, private=True)


@handles(SetReminders)
@story_time.asks_about_spans
def change(context: Context, action: SetReminders) -> Card:
    context.require_gm("set reminders")
    old = REMINDERS.get(context)
    typed_after, dice = story_time.roll_span(context, action.after or "")
    typed_skip, more_dice = story_time.roll_span(context, action.skip_after or "")
    after = _seconds(typed_after or None, unchanged=old.after if old else None)
    skip_after = _seconds(typed_skip or None, unchanged=old.skip_after if old else None)
    if after is None:
        if action.skip_after and skip_after:
            raise Refusal("Nobody is skipped without a reminder first. Give the after option too.")
        if old:
            REMINDERS.drop(context)
        timers.cancel(context, _table_timer(context))
        return views.settings(None).plus(lines=[*dice, *more_dice])
    if skip_after and skip_after <= after:
        raise Refusal(
            "skip_after must be longer than after: both count from when the wait began."
            " For no skip, set it to off."
        )
    cures = _obstacles(context)
    failed_posts.note(context.session, context.table_id, cures, told=True)
    reminders = Reminders(after=after, skip_after=skip_after, sent=old.sent if old else {})
    REMINDERS.put(context, reminders)
    _check_now(context)
    warnings = [views.out_of_reach(cures)] if cures else []
    return views.settings(reminders).plus(lines=[*dice, *more_dice], also=warnings)


def _obstacles(context: Context) -> dict[int, str]:
    """Return the cure for each place that cannot take a reminder. Refuse if none can."""
    channels = tables.channels_of(context.session, context.table_id)
    played_in = [c for c in channels if c not in context.table.prep and not context.is_forum(c)]
    cures = {c: context.posting_obstacle(c) for c in [context.caller.channel, *played_in]}
    if all(cures.values()):
        raise Refusal(f"The bot cannot post reminders here. {context.posting_obstacle()}")
    return {place: cure for place, cure in cures.items() if cure}


def _seconds(typed: str | None, *, unchanged: int | None) -> int | None:
    if typed is None:
        return unchanged
    if fold(typed) in _OFF:
        return None
    try:
        minutes = spans.read(typed)
    except spans.TimeOfDay as refusal:
        why = "A reminder counts real time from when each wait begins, not the story's clock."
        raise Refusal(f"{why} {refusal}") from None
    if not SHORTEST <= minutes <= LONGEST:
        raise Refusal(f"Choose from {spans.written(SHORTEST)} to {spans.written(LONGEST)}, or off.")
    return minutes * 60


@handles(MuteReminders)
def mute(context: Context, action: MuteReminders) -> Card:
    if action.muted:
        MUTED.put(context, Muted())
    else:
        MUTED.drop(context)
    return views.muting(muted=action.muted)


@handles(CheckWaits)
def check(context: Context, _action: CheckWaits) -> Card:
    """Each channel gets a timer of its own, so that its cards are posted and logged as its own."""
    reminders, current = _reminders(context), _chased(context)
    due = {wait.channel: wait for wait in current if _is_past(context, reminders.next_due(wait))}
    for channel, wait in due.items():
        there = replace(context.caller, channel=channel, in_private_thread=wait.secluded)
        name = f"{_table_timer(context)}:{channel}"
        timers.schedule(context.at(context.table_id, there), name, RemindChannel(), at=context.now)
    _check_again(context, reminders, current)
    return timers.silence()


@handles(RemindChannel)
def remind(context: Context, _action: RemindChannel) -> Card:
    reminders = _reminders(context)
    overdue = [wait for wait in _waits_here(context) if _is_past(context, reminders.skip_due(wait))]
    skipped, following = _skip(context, overdue[:_MOST_SKIPS])
    due = [wait for wait in _waits_here(context) if _is_past(context, reminders.reminder_due(wait))]
    current = _chased(context)
    standing = {wait.key for wait in current} - {wait.key for wait in skipped}
    sent = {key: at for key, at in reminders.sent.items() if key in standing}
    reminders = reminders.but(sent=sent)
    REMINDERS.put(context, reminders, lasting=True)
    if skipped and len(overdue) > _MOST_SKIPS:
        _check_now(context)
    else:
        _check_again(context, reminders, current)
    cards = [views.skipped(context, reminders, skipped, following)] if skipped else []
    if due:
        delivered = NoteReminded(waits=[wait.key for wait in due], at=context.now)
        context.run_once_posted(delivered, key=str([(wait.key, wait.since) for wait in due]))
        cards.append(views.reminder(context, _with_sent(reminders, delivered), due))
    first, *rest = cards or [timers.silence()]
    return first.plus(also=rest)


@handles(NoteReminded)
def note_reminded(context: Context, action: NoteReminded) -> Card:
    if reminders := REMINDERS.get(context):
        reminders = _with_sent(reminders, action)
        REMINDERS.put(context, reminders, lasting=True)
        _check_again(context, reminders, _chased(context))
    return timers.silence()


def _with_sent(reminders: Reminders, delivered: NoteReminded) -> Reminders:
    return reminders.but(sent=reminders.sent | dict.fromkeys(delivered.waits, delivered.at))


def _waits_here(context: Context) -> list[Wait]:
    return [wait for wait in _chased(context) if wait.channel == context.caller.channel]


def _skip(context: Context, overdue: list[Wait]) -> tuple[list[Wait], list[Card]]:
    """Take their skips, as the GM would. It gives those that were taken, and the games' cards.

    A game may refuse one, as when an earlier skip has settled it. The others are then taken anew.
    """
    for _ in range(_MOST_REFUSALS):
        answers: list[Answer] = []
        try:
            for skip in [wait.skip for wait in overdue if wait.skip]:
                answer = run(_as_gm(context), skip)
                answers.append(answer)
        except (Refusal, Undecided):
            context.rewind()
            del overdue[len(answers)]
        else:
            return overdue, [answer for answer in answers if isinstance(answer, Card)]
    return [], []


def _as_gm(context: Context) -> Context:
    is_thread = context.caller.channel not in tables.channels_of(context.session, context.table_id)
    gm = replace(
        context.caller,
        user=next(iter(context.table.gms), 0),
        parent=context.home if is_thread else None,
        manages_channel=True,
    )
    return context.at(context.table_id, gm)


def _reminders(context: Context) -> Reminders:
    """Refusing drops the timer that asks. `resume` sets one again."""
    reminders = REMINDERS.get(context)
    if reminders is None or any(wait.halts_play for wait in _chased(context)):
        raise Refusal("This table's reminders are off, or held.")
    return reminders


def resume(context: Context, *, held_since: int) -> None:
    """Start reminding again after play was halted. That time does not count towards a skip."""
    if reminders := REMINDERS.get(context):
        later = reminders.put_off(_chased(context), context.now - held_since)
        REMINDERS.put(context, later, lasting=True)
        _check_now(context)


def _is_past(context: Context, moment: int | None) -> bool:
    return moment is not None and moment <= context.now


def _check_again(context: Context, reminders: Reminders, current: Collection[Wait]) -> None:
    coming = [due for wait in current if (due := reminders.next_due(wait)) and due > context.now]
    if any(_is_past(context, reminders.next_due(wait)) for wait in current):
        coming.append(context.now + _RETRY_SECONDS)
    _check_at(context, min([context.now + reminders.after, *coming]))


@REMINDERS.when_restored
def _check_now(context: Context) -> None:
    _check_at(context, context.now)


def _check_at(context: Context, moment: int) -> None:
    timers.schedule(context, _table_timer(context), CheckWaits(), at=moment, channel=context.home)


def _table_timer(context: Context) -> str:
    return f"reminders:{context.table_id}"


def _chased(context: Context) -> list[Wait]:
    return [wait for wait in waits.at_table(context) if wait.holds_up_play]
