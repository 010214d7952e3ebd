"""Pausing, lines and veils, going away, companions, and characters that become NPCs."""

from tests.referee.moves import (
    FORM_FIELDS,
    anyone,
    gm,
    gm_for,
    is_played,
    move,
    one_of,
    player,
    playing,
    sometimes,
)
from tests.referee.server import ID, PLAYERS


def _a_player(c):
    return ID[c.pick(PLAYERS)]


def _owner_or_nobody(c):
    return ID[c.hero.owner] if c.chance(0.5) else None


def _sibling(c):
    return c.pick(each for each in c.others() if each.owner == c.hero.owner).ref


move("pause", anyone, weight=0.4, openly=sometimes)
move("lines.show", anyone, weight=0.4)
move("lines.show", gm, weight=0.3)
move("lines.add", anyone, weight=0.3, veil=sometimes, topic=one_of("Spiders", "Drowning"))
move("away.set", player, weight=0.4, away=one_of(True, True, False))
move("away.show", gm, weight=0.3)
move("away.left", gm, weight=0.1, user=_a_player)
move("character.companions", player, weight=0.3)
move("character.companion", playing(fits=is_played), weight=0.6, leader=_sibling)
move("character.companion.leader", playing(fits=is_played), weight=0.2)
move("character.handover", playing(fits=is_played), weight=0.1)
move("character.handover", gm_for(fits=is_played), weight=0.3, departed=_owner_or_nobody)

FORM_FIELDS["topic"] = one_of("Spiders", "Torture", "Plague", " ")
