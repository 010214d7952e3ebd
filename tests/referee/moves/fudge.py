"""Fudge Powered by the Apocalypse, and Fudge Scale."""

from functools import partial

from tests.referee import moves
from tests.referee.moves import (
    gm,
    gm_for,
    maybe,
    one_of,
    own_name,
    player,
    playing,
    someone,
    word,
)

move = partial(moves.move, only_in="fudge")

anybody = playing("fudge")
_ROLE = one_of("Fast", "Tough", "Strong", "Smart")
_APPROACH = one_of("Quick", "Forceful", "Clever")


def _stunt(c):
    book = c.state.json(f"fudge-stunts:{c.table}") or {"stunts": []}
    return c.pick(book["stunts"])["name"]


move("fudge.create", player, weight=2, name=word, role=_ROLE)
move("fudge.create", player, weight=0.4, name=word)
move("fudge.create", gm, weight=2, name=word, role=_ROLE, npc=True, scale=maybe("Good"))
move(
    "fudge.create", player, weight=0.4, name=word, approaches=one_of("3 2 2 1 1 0", "Superb Quick")
)
move("fudge.roll", anybody, weight=4, approach=_APPROACH, stunt=maybe("Attack", "Defend"))
move("fudge.aid", anybody, weight=3, approach=one_of(_APPROACH, "Superb"), target=someone)
move("fudge.grant", gm_for("fudge"), amount=2, reason=maybe(word))
move("fudge.spend", anybody, weight=2, reason=maybe(word))
move("fudge.tree", anybody, weight=2)
move("fudge.stunt", anybody, name=_stunt)
move("fudge.write", gm, weight=2, name=word, role=_ROLE, text=word)
move("fudge.write", anybody, weight=0.5, name=word, role=_ROLE, text=word)
move("fudge.harm", anybody, amount=one_of(1, 3, 7))
move("fudge.wounds", anybody, weight=0.5)
move("fudge.heal", anybody, weight=2)
move("fudge.award", gm_for("fudge"), amount=3)
move("fudge.advances", anybody)
move("scale.contest", anybody, weight=3, level=_APPROACH, foe=one_of(someone, "Good"))
move("scale.contest", anybody, weight=2, character=None, level=own_name, foe=someone)
move("scale.contest", anybody, level=one_of(_APPROACH, ""), foe="", opponent=someone)
move("scale.check", anybody, level=_APPROACH, difficulty="Good")
move("scale.ladder", anybody, weight=0.5, level=_APPROACH, against_level=someone)
