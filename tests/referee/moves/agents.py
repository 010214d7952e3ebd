"""Agents of OS."""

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
    player,
    playing,
    someone,
    sometimes,
    word,
)

move = partial(moves.move, only_in="agents")

agent, fighter = playing("agents"), playing("agents", in_scene)


def _ability(c):
    return c.pick(c.hero.sheet["abilities"])["name"]


_POWERS = one_of("Healing", "Speed", "Strength", "Toughness", "Resistance", "Speed")
move("agent.create", player, name=word, origin="Trained", ability=one_of("Combat", "Medicine"))
move("agent.create", player, name=word, origin="Transformed", ability=_POWERS)
move("agent.create", player, name=word, origin="Transformed", ability="Resistance", detail="fire")
move("agent.create", player, weight=0.5, name=word, origin=maybe("Artificial"))
move("agent.foe", gm, weight=2, name=word, hd=one_of(1, 2, 4), count=one_of(1, 1, 3))
move("agent.xp", gm_for("agents", is_played), amount=one_of(100, 3000, 9000))
move("agent.xp", gm, weight=0.3, amount=2000)
move("agent.levelup", playing("agents", is_played), weight=2)
move("agent.attack", fighter, weight=8, target=foe, modifier=one_of(0, 5))
move("agent.attack", agent, target=maybe(someone), ability=maybe(_ability))
move("agent.damage", agent, weight=2, amount=one_of(1, 4, 9), kind=maybe("fire"))
move("agent.heal", agent, weight=2, amount=one_of(2, 9))
move("agent.heal", gm_for("agents"), amount=20, revive=True)
move("agent.rest", agent, weight=0.5, days=one_of(1, 7), party=sometimes)
move("agent.check", agent, attribute="Wisdom", target=maybe(15), ability=maybe(_ability))
move("agent.save", agent, target=maybe(15))
move("agent.use", agent, weight=2, ability=_ability, target=maybe(someone), effort=sometimes)
move("agent.stance", agent, weight=0.5, stance=one_of("Offensive", "Normal", "Defensive"))
move("agent.weakness", agent, weight=0.5)
move("agent.gear", agent, weight=0.5, armor=one_of(0, 2), weapon=one_of("light", "heavy"))
move("encounter.start", gm, weight=2, foes=npc("agents"))

FORM_FIELDS.update(detail="fire", weakness=word)
