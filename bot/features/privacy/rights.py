"""Whose data a member may export or erase."""

from bot.engine.core.context import Context
from bot.features.privacy.actions import Scope
from rules.refusal import Refusal


def require_scope(context: Context, scope: Scope, to: str) -> None:
    if scope == "server" and not (context.caller.guild and context.caller.manages_server):
        raise Refusal(f"Only someone with Manage Server can {to} a server's data, from inside it.")
