"""The character picker: the same action again, once the caller has said who is meant."""

from bot.cards.card import Action, Card, Option, Select
from bot.engine.actions import type_of
from bot.engine.characters import Undecided


def picker(action: Action, undecided: Undecided) -> Card:
    options = [Option(c.name, c.ref, c.sheet_type.title) for c in undecided.candidates]
    fills = type_of(action).acting or "character"
    return Card(
        "Which character?",
        controls=[Select("Choose a character", action, fills, options, once="p")],
        private=True,
    )
