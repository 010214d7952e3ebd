"""Sparks, with its machines."""

from functools import partial

from tests.referee import moves
from tests.referee.moves import (
    FORM_FIELDS,
    foe,
    gm,
    gm_for,
    in_scene,
    is_played,
    maybe,
    npc,
    one_of,
    own_name,
    player,
    playing,
    someone,
    sometimes,
    word,
)

move = partial(moves.move, only_in="sparks")

spark, fighter = playing("sparks"), playing("sparks", in_scene)
inventor = playing("sparks", lambda hero: hero.machines)
_EFFECT = one_of("Forces 3", "Life 2", "Mind 1", "Correspondence 1", "Forces 2", "Matter 3")


def _machine(c):
    return c.pick(c.hero.machines)["name"]


def _anothers_machine(c):
    return c.pick(each for hero in c.others("sparks") for each in hero.machines)["name"]


move("spark.create", player, weight=2, name=word, quick=True)
move("spark.create", player, weight=0.4, name=word)
move("spark.create", gm, weight=0.5, name=word, quick=True, npc=True)
move("spark.foe", gm, weight=2, name=word, dice=one_of(3, 8), health=3, count=one_of(1, 2))
move("spark.grant", gm_for("sparks", is_played), amount=20)
move("spark.sheet", spark, weight=0.3, character=own_name)
move("spark.dots", spark, weight=0.5)
move("spark.buy", spark, dots=one_of("wits +1", "machine pool +10"))
move("spark.roll", spark, weight=2, pool="Wits + Science", daring=one_of(0, 1), willpower=sometimes)
move("spark.roll", spark, pool="Wits + Brawl", against=someone, against_pool=maybe("Stamina", "4"))
move("spark.damage", spark, amount=one_of(1, 3, 7), kind=one_of("bashing", "lethal"))
move("spark.heal", spark, weight=2, amount=5)
move("spark.attack", fighter, weight=8, target=foe, using=maybe("Sword", _machine))
move("spark.attack", spark, target=someone)
move("encounter.start", gm, weight=2, foes=npc("sparks"))
move("daring.lower", spark, weight=0.5, amount=1)
move("daring.raise", spark, weight=0.5, amount=1, target=maybe(someone))
move("daring.effect", spark, spheres=_EFFECT, what=maybe(word), target=maybe(someone))
move("daring.edit", spark, cost=2, what=word)
move("daring.show", spark, weight=0.5)
move("machine.design", spark, weight=3, effect=_EFFECT, name=word, uses=maybe(5, "unlimited"))
move("machine.design", inventor, effect=_machine, difficulty=one_of(5, 9))
move("machine.build", spark, weight=2, code=one_of("F3:18050", "L3:26050:h"), name=word)
move("machine.improve", inventor, machine=_machine, code=one_of("F3:26150", "L2:18540:h"))
move("machine.suggest", spark, weight=0.2, effect=_EFFECT, budget=6)
move("machine.use", inventor, weight=4, machine=_machine, target=maybe(foe))
move("machine.show", inventor, weight=3, machine=_machine)
move("machine.list", spark)
move("machine.damage", inventor, machine=_machine, amount=one_of(1, 9))
move("machine.repair", inventor, machine=_machine)
move("machine.rebuild", inventor, machine=_machine)
move("machine.duplicate", inventor, machine=_machine, name=word)
move("machine.copy", spark, weight=0.5, machine=_anothers_machine)
move("machine.give", inventor, machine=_machine, target=someone)
move("machine.scrap", inventor, weight=0.3, machine=_machine)

FORM_FIELDS.update(what=word, spheres=_EFFECT, dots="int 4, science 3", descriptions=word)
