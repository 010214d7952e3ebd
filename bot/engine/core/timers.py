"""Timers: actions that run later. They are stored, so they survive a restart and fire only once.

A timer's handler runs at the table that set it, for nobody: `context.user` is 0. Its public cards
are posted, and logged if it rolled or changed something. To say nothing, it answers with
`silence()`. If it raises `Refusal` the timer is dropped.
One that is overdue fires once, however late.
"""

import random
from typing import Any

from bot.cards.card import Action, Card
from bot.engine.core.actions import ACTIONS, type_of
from bot.engine.core.context import Context
from bot.engine.core.tables import Caller
from bot.engine.core.versions import Shape
from rules.model import Model
from storage.documents import TIMER, Document
from storage.session import Session

# Timers that hold no action: the loop that runs timers does their work itself.
PRUNE, WIPE, REWRITE = "timer:prune", "timer:wipe", "timer:rewrite"

_DISCORD_EPOCH = 1_420_070_400


class Timer(Model):
    action: str
    args: dict[str, Any]
    table_id: int
    channel: int
    in_private_thread: bool = False

    def build(self) -> Action:
        return ACTIONS[self.action].build(self.args)

    def caller(self, session: Session) -> Caller:
        return Caller(
            interaction=session.stamp,
            guild=session.guild,
            channel=self.channel,
            user=0,
            in_private_thread=self.in_private_thread,
        )


SHAPE = Shape(TIMER, Timer)


def schedule(
    context: Context, name: str, action: Action, *, at: int, channel: int | None = None
) -> None:
    """Run an action at a Unix time, in place of any timer of that name in this server.

    Its cards go to `channel`, or else the caller's. Undo leaves timers alone.
    """
    caller, action_type = context.caller, type_of(action)
    timer = Timer(
        action=action_type.id,
        args=action_type.arguments(action),
        table_id=context.table_id,
        channel=channel or caller.channel,
        in_private_thread=caller.in_private_thread and channel in (None, caller.channel),
    )
    context.session.put(Document(key_of(name), TIMER, SHAPE.write(timer), until=at), undoable=False)


def cancel(context: Context, name: str) -> None:
    if context.session.get(key_of(name)):
        context.session.delete(key_of(name), undoable=False)


def silence() -> Card:
    return Card("Nothing to say", private=True)


def key_of(name: str) -> str:
    return f"{TIMER}:{name}"


def schedule_chore(session: Session, key: str, *, at: int) -> None:
    session.put(Document(key, TIMER, "{}", until=at), undoable=False)


def is_due(document: Document, now: int) -> bool:
    return document.kind == TIMER and (document.until or 0) <= now


def new_interaction(now: float) -> int:
    """Return a made-up interaction id for a timer, which sorts by time among Discord's."""
    return int((now - _DISCORD_EPOCH) * 1000) << 22 | random.getrandbits(22)


def time_of(interaction: int) -> int:
    return (interaction >> 22) // 1000 + _DISCORD_EPOCH
