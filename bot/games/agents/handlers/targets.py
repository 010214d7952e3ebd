"""Who an attack or an ability is aimed at, and their leave."""

from collections.abc import Sequence

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.live.approvals import require_approval
from bot.engine.play import groups
from bot.games.agents.actions import Attack, UseAbility
from bot.games.agents.state import Agent
from rules.agents.sheet import Sheet


def aimed_at(context: Context, action: Attack | UseAbility) -> list[Agent]:
    """The targets, whether typed or picked from a list."""
    found = [characters.target(context, Sheet, action.target)] if action.target else []
    found += groups.picked(context, Sheet, action.picked)
    if action.others:
        found += groups.named(context, Sheet, action.others, lambda agent: agent.sheet.standing)
    return list(dict.fromkeys(found))


def require_consent(
    context: Context,
    targets: Sequence[Agent],
    what: str,
    exempt: Sequence[Agent] = (),
    **exact: str,
) -> None:
    """Wait for the owner of another member's agent, or for the GM if there are several owners.

    `exact` gives exact values for typed arguments, so that the action means the same later.
    """
    owners = {target.owner for target in targets if target not in exempt} - {None, context.user}
    if owners:
        pinned = {"target": None, "others": None, "picked": [target.ref for target in targets]}
        owner = owners.pop() if len(owners) == 1 else None
        require_approval(context, what, owner=owner, pinned=pinned | exact)
