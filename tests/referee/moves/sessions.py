"""Starting and ending game sessions."""

from tests.referee.moves import FORM_FIELDS, anyone, gm, move, one_of, word

_AMOUNTS = {"xp": 100, "roll": 0, "advances": 1, "points": 2}
_AWARD, _TYPED = one_of("xp", "advances", "points"), one_of("1", "3", "0", "lots")


def _chosen(c):
    """What a GM might have ticked."""
    awards = [key for key in _AMOUNTS if c.chance(0.25)]
    refills = [label for label in ("HP", "Cliché dice", "Willpower") if c.chance(0.15)]
    return {"awards": awards, "refills": refills, "amounts": _AMOUNTS}


move("session.start", one_of(gm, gm, gm, anyone), weight=0.6, title=one_of("", word))
move("session.end", one_of(gm, gm, gm, anyone), weight=1.2)
move("session.amount", gm, weight=0.1, chosen=_chosen, award=_AWARD, each=_TYPED)
move("session.close", gm, weight=0.6, chosen=_chosen, summary=one_of("", word))

FORM_FIELDS.update(each=_TYPED, summary=one_of("", word))
