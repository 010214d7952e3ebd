"""Risus, with its vampires and fights."""

from functools import partial

from tests.referee import moves
from tests.referee.moves import (
    FORM_FIELDS,
    foe,
    gm,
    gm_for,
    in_scene,
    is_free,
    is_npc,
    maybe,
    one_of,
    own_name,
    player,
    playing,
    someone,
    sometimes,
    word,
)

move = partial(moves.move, only_in="risus")

anybody, fighter = playing("risus"), playing("risus", in_scene)


def _cliche(c):
    return c.pick(c.hero.sheet["cliches"])["name"]


def _cliches(c):
    return c.pick(
        [f"{word(c)} (4), Fence (3), {word(c)} (2), Cook (1)", f"{word(c)} [2], Fence (4)"]
    )


def _foes_cliches(c):
    return f"{word(c)} ({c.pick([2, 3, 6])}), {word(c)} (2)"


def _ally(c):
    sides = c.state.sides(c.hero.scene)
    allies = (c.state.hero(ref) for ref, side in sides.items() if side == sides[c.hero.ref])
    return c.pick(each for each in allies if each and each is not c.hero).name


_CLAN = one_of(None, "Toreador", "Brujah", "Caitiff")
_EXTRAS = one_of([], [], [], ["b"], ["l"], ["i"])
move("risus.create", player, weight=2, name=word, cliches=_cliches, clan=_CLAN)
move("risus.create", player, weight=0.4, name=word, cliches="Ventrue Banker (4)", lucky=1)
move("risus.create", player, weight=0.3, name=word, cliches="Diva, Fence (3)")
move("risus.npc", gm, weight=2, name=word, cliches=_foes_cliches, clan=maybe("Brujah"))
move("risus.npc", gm, weight=0.4, name=word, cliches=_foes_cliches, count=2)
move("risus.create", player, weight=0.3, name=word, cliches="4 Smuggler, 3 Pilot Tools: rope")
move("risus.roll", anybody, weight=3, cliche=_cliche, target=maybe(5, 10), extras=_EXTRAS)
move(
    "risus.roll", anybody, cliche=_cliche, target=5, extras=["b"], override=True, pump=one_of(0, 1)
)
move("risus.contest", anybody, weight=2, cliche=_cliche, opponent=someone)
move("risus.advance", anybody, weight=2)
move("blood.spend", anybody, weight=2, use=maybe("boost", "heal"))
move("blood.feed", anybody)
move("blood.show", anybody, weight=0.5)
move("fight.start", playing("risus", is_free), foe=someone)
move("fight.attack", playing("risus", is_free), weight=2, target=someone)
move("fight.attack", fighter, weight=8, target=foe, cliche=maybe(_cliche), extras=_EXTRAS)
move("fight.defend", fighter, cliche=maybe(_cliche))
move("fight.show", fighter)
move("fight.join", playing("risus", is_free), weight=2, side=maybe("party"))
move("fight.leave", fighter, weight=0.5)
move("fight.remove", gm_for("risus", in_scene), weight=0.3, target=own_name)
move("fight.end", gm_for("risus", in_scene), weight=0.4)
move("fight.free", gm_for("risus", in_scene), weight=0.3)
move("fight.steer", gm_for("risus", is_npc), weight=0.5, target=own_name)
move("fight.skip", gm_for("risus", in_scene), weight=1.5, character=None)
move("fight.team", fighter, weight=3, target=maybe(someone, foe), lead=sometimes)
move("fight.disband", fighter)
move("fight.team", fighter, weight=3, target=_ally)

FORM_FIELDS["cliches"] = _cliches
