"""Who runs a table."""

from bot.cards.card import Card
from bot.cards.markup import command, member
from bot.engine.core.tables import Table
from rules.text import listing


def who_runs(table: Table) -> str:
    if table.gms:
        return f"This table is run by {listing(map(member, table.gms))}."
    if table.had_gm:
        return f"This table has no GM until someone with Manage Channels uses {command('gm add')}."
    return "This table has no GM, so anyone with Manage Channels counts as one."


def added(table: Table, *, is_new_thread_table: bool) -> Card:
    lines = ["This thread is now a table of its own."] if is_new_thread_table else []
    return Card("A GM was added", [*lines, who_runs(table)])


def removed(table: Table | None) -> Card:
    """The table is gone if it was a thread's, and held nothing."""
    line = who_runs(table) if table else "This thread belongs to its channel's table again."
    return Card("A GM was removed", [line])
