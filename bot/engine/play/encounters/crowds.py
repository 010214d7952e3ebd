"""Whom a fight's card lists, when everyone would run past a phone's screen."""

from collections.abc import Sequence
from typing import Any

from bot.cards.markup import small
from bot.engine.core.character import Character


def in_view(
    everyone: Sequence[Character[Any]], up: str | None, most: int
) -> tuple[list[Character[Any]], list[str]]:
    """Return those to list, in the order given, and a line that counts the rest, if there are any.

    Whoever is up is chosen first, then the players' characters, then the NPCs who act next.
    """
    at = next((at for at, each in enumerate(everyone) if each.ref == up), 0)
    from_up = [*everyone[at:], *everyone[:at]]
    chosen = sorted(from_up, key=lambda each: (each.ref != up, each.is_npc))[:most]
    rest = len(everyone) - len(chosen)
    listed = [each for each in everyone if each in chosen]
    return listed, [small(f"… and {rest} more")] if rest else []
