"""The simulated server's members and channels, and who can view what."""

from functools import partial
from typing import NamedTuple

from bot.engine.core.tables import Caller

GUILD = 700_000_000_000_000_001
START = 1_800_000_000  # Unix time

GMS, PLAYERS, BYSTANDER = ("gm", "gm2"), ("ann", "bob", "cy", "di"), "eve"
EVERYONE = frozenset({*GMS, *PLAYERS, BYSTANDER})
ID = {name: 810_000_000_000_000_001 + 1111 * n for n, name in enumerate(sorted(EVERYONE))}
MEMBER = {number: name for name, number in ID.items()}


class Place(NamedTuple):
    id: int
    viewers: frozenset = EVERYONE
    parent: str = ""  # for a thread

    @property
    def is_private_thread(self):
        return bool(self.parent) and self.viewers != EVERYONE


_FIRST = 920_000_000_000_000_000
PLACES = {
    "story": Place(_FIRST + 1),
    "dice": Place(_FIRST + 2),
    "prep": Place(_FIRST + 3, frozenset(GMS)),
    "thread": Place(_FIRST + 4, parent="story"),
    "aside": Place(_FIRST + 5, frozenset({*GMS, "ann"}), parent="story"),
    "other": Place(_FIRST + 6),
    "den": Place(_FIRST + 7, frozenset({*GMS, "cy", "di"})),
}
PLACE = {place.id: name for name, place in PLACES.items()}


def interaction_at(at):
    """Each step has a second to itself, so its id is the same however a script is shortened."""
    return (START + at - 1_420_070_400) * 1000 << 22


def caller(at, who, where):
    """The GMs can manage channels, and the bystander the server."""
    place = PLACES[where]
    return Caller(
        interaction=interaction_at(at),
        guild=GUILD,
        channel=place.id,
        user=ID[who],
        parent=PLACES[place.parent].id if place.parent else None,
        manages_channel=who in GMS,
        manages_server=who == BYSTANDER,
        in_private_thread=place.is_private_thread,
        can_view=partial(_can_view, who),
    )


def _can_view(who, channel):
    """Discord does not say who is in a private thread."""
    place = PLACES.get(PLACE.get(channel))
    return None if place is None or place.is_private_thread else who in place.viewers
