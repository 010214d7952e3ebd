"""Whose data a member may export or erase, and where they are GM."""

import contextlib

from bot.engine import tables
from bot.engine.context import Context
from bot.engine.versions import Unreadable
from bot.features.privacy.actions import Scope
from rules.refusal import Refusal
from storage import exports


def require_scope(context: Context, scope: Scope, to: str) -> None:
    if scope == "server" and not (context.caller.guild and context.caller.manages_server):
        raise Refusal(f"Only someone with Manage Server can {to} a server's data, from inside it.")


def tables_run(context: Context) -> list[int]:
    """The tables that name the caller as a GM."""
    found = []
    for stored in exports.holding_id(context.session, tables.TABLE.kind, context.user):
        with contextlib.suppress(Unreadable):  # erasure still takes their id out of such a one
            if context.user in tables.TABLE.read(stored).gms:
                found.append(stored.table_id or 0)
    return found
