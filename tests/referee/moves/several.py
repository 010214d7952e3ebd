"""The GM names several characters at once."""

from tests.referee.moves import gm, move, one_of, someone, word


def _several(c):
    return c.pick(["party", f"{someone(c)}, {someone(c)}", f"{someone(c)}, {someone(c)}"])


move("condition", gm, weight=0.6, character=_several, name=word)
move("counter", gm, weight=0.4, character=_several, name=word, value="3")
move("item.add", gm, weight=0.4, character=_several, name=word)
move("agent.damage", gm, weight=0.5, character=_several, amount=one_of(1, 9))
move("spark.damage", gm, weight=0.5, character=_several, amount=one_of(1, 7), kind="lethal")
move("character.retire", gm, weight=0.3, character=_several)
move("fight.join", gm, weight=0.4, character=_several)
move("fight.remove", gm, weight=0.3, target=_several)
