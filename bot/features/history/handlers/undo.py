"""Taking back a change, by restoring what the journal kept. No rule needs code for it."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.markup import ago, command, member, small
from bot.engine import characters, live_cards, seating
from bot.engine.character import CHARACTER
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.features.history.actions import Undo
from rules.model import Model
from rules.refusal import Refusal
from storage import journal
from storage.documents import Document
from storage.journal import Entry


@handles(Undo)
def undo(context: Context, _action: Undo) -> Card:
    entry = _last_change(context)
    context.settle_at(entry.table_id)
    if entry.rolled and not context.is_gm:
        raise Refusal("Your last change rolled dice, so only the GM can undo it.")
    replaced = entry.replaced()
    if not context.is_gm and _may_have_been_gm(context, entry, replaced):
        raise Refusal("This table's GM or rules have changed since, so only the GM can undo that.")
    what = "a private change" if entry.hidden else entry.public.partition("\n")[0]
    if not context.session.undo(entry):
        raise Refusal(
            f"A later change depends on “{what}”, and must be undone first."
            f" {command('log')} shows it, and {command('character edit')} corrects a sheet."
        )
    for old in replaced:
        now = context.session.before(old.key)
        moved = (now.name, now.owner, now.table_id) != (old.name, old.owner, old.table_id)
        if (
            moved
            and old.kind == CHARACTER
            and (restored := characters.by_ref(context, Model, old.key))
        ):
            seating.check(context, restored)  # its name or seat may have been taken since
    context.characters.clear()
    roll = " The roll stays in the log." if entry.rolled else ""
    card = Card(f"Undone: {what}", [small(f"By {member(entry.actor or 0)} {ago(entry.at)}.{roll}")])
    if entry.hidden:  # only its actor or a GM comes this far, and both may read it
        card.also = [Card(f"Undone: {entry.hidden.splitlines()[0]}", private=True)]
    # What was said in a private thread must not be posted again outside it.
    if entry.public or entry.channel == context.caller.channel:
        card.also = [*card.also, *live_cards.reopened(context, replaced)]
    return card


def _may_have_been_gm(context: Context, entry: Entry, replaced: Sequence[Document]) -> bool:
    """Whether a change to what is not the caller's could have used rights that they have lost."""
    before = context.session.before
    return before(f"table:{context.table_id}").stamp >= entry.interaction and any(
        now.owner != context.user and now.kind != "once"
        for now in (before(d.key) for d in replaced)
    )


def _last_change(context: Context) -> Entry:
    """The caller's own last change made here; for a GM, anyone's at this table if that is later."""
    found = context.session.entries(
        journal.LAST_CHANGE_FOR_GM
        if context.is_gm_of(context.here)
        else journal.LAST_CHANGE_BY_ACTOR,
        actor=context.user,
        table_id=context.here,
        channel=context.caller.channel,
    )
    if not found:
        raise Refusal("There is nothing here for you to undo.")
    return found[0]
