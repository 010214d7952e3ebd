"""Who is away."""

from collections.abc import Collection, Sequence
from typing import Any

from bot.cards.card import Card, Option, Select
from bot.cards.markup import member, small
from bot.engine.core.character import Character
from bot.features.todo.actions import SetPlayerAway
from rules.text import listing

_MEANING = "They are not pinged or awaited, and the GM answers for their characters."
_ENDING = small("Their next action ends it")


def changed(user: int, *, is_away: bool) -> Card:
    if is_away:
        return Card(f"{member(user)} is away", [_MEANING, _ENDING])
    return Card(f"{member(user)} is back")


def players(party: Sequence[Character[Any]], absent: Collection[int]) -> Card:
    owners = dict.fromkeys(hero.owner for hero in party if hero.owner)
    options = {
        user: Option(member(user), str(user), ", ".join(h.name for h in party if h.owner == user))
        for user in owners
    }
    here = [option for user, option in options.items() if user not in absent]
    gone = [option for user, option in options.items() if user in absent]
    return Card(
        f"Away: {listing([option.label for option in gone]) or 'nobody'}",
        [_MEANING, _ENDING] if party else ["No player has a character at this table yet."],
        controls=[
            Select("Mark a player away", SetPlayerAway(away=True), "user", here),
            Select("Mark a player back", SetPlayerAway(away=False), "user", gone),
        ],
        private=True,
    )
