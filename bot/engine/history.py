"""A command's entry in the log, and the button that reveals a hidden one."""

from bot.cards.card import Button, Card
from bot.engine.actions import action
from bot.engine.character import CHARACTER
from bot.engine.context import Context
from storage import journal
from storage.journal import Entry


@action("reveal")
class Reveal:
    interaction: int


def offer_reveal(context: Context, card: Card) -> None:
    reveal = Button("Reveal", Reveal(interaction=context.caller.interaction), "primary", once="v")
    card.controls = [*card.controls, reveal]


def record(context: Context, card: Card) -> None:
    """Log a command, unless it only answered its caller."""
    caller, session = context.caller, context.session
    notice = "\n".join(more.text for more in card.also if not (more.private or more.live))
    if card.private and not (context.rolled or session.undoable or notice):
        return
    everything = f"{card.text}\n{notice}" if notice else card.text
    public, hidden = (notice, card.text) if card.private else (everything, "")
    if caller.in_private_thread:
        public, hidden = "", hidden or everything
    subjects = {key for key, changed in session.changed.items() if changed.kind == CHARACTER}
    if context.actor:
        subjects.add(context.actor.key)
    session.entry = Entry(
        guild=caller.guild,
        interaction=caller.interaction,
        at=context.now,
        actor=context.user,
        table_id=context.table_id,
        channel=caller.channel,
        public=public,
        hidden=hidden,
        subjects=" ".join(subjects),
        rolled=context.rolled,
        previous=journal.pack([session.before(key) for key in session.undoable]),
    )
