"""Showing the table a roll that was hidden."""

from bot.cards.card import Card
from bot.cards.markup import ago, member, small
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.history import Reveal
from rules.refusal import Refusal
from rules.text import count
from storage import journal

_AROUND_SECONDS = 600  # how near another hidden roll must be for a Reveal to mention it


@handles(Reveal)
def reveal(context: Context, action: Reveal) -> Card:
    session = context.session
    entries = session.entries(journal.BY_INTERACTION, interaction=action.interaction)
    if not entries or entries[0].actor != context.user:
        raise Refusal("That roll is not yours to reveal, or it has been erased.")
    roll = entries[0]
    context.settle_at(roll.table_id)
    span = {"start": roll.at - _AROUND_SECONDS, "end": roll.at + _AROUND_SECONDS}
    others = len(session.entries(journal.HIDDEN_ROLLS_BETWEEN, actor=context.user, **span)) - 1
    title, *lines = roll.hidden.split("\n")
    around = count(others, "other hidden roll") if others > 0 else "no other hidden roll"
    when = (
        f"{member(context.user)} rolled this {ago(roll.at)}, and {around} within ten minutes of it"
    )
    if roll.undone:
        when += ". It has since been undone"
    return Card(title, [*lines, small(when)])
