"""With the same dice, a forecast's fight is the one that the commands play."""

import pytest

from bot.games.agents.handlers.encounters import FORECASTING
from rules.forecast import Outcome
from tests.support.agents import agent, order
from tests.support.dice import ScriptedDice

PARTY, FOES = ["Wren", "Rook"], ["Goon 1", "Goon 2", "Goon 3", "Boss"]


async def standing(world, names):
    sheets = {each.plain_name: each.sheet for each in await world.characters()}
    return {name: sheets[name] for name in names if sheets[name].standing}


async def play(world):
    """Players attack the most hurt foe, and the GM only ever uses All attack."""
    turn = (await world.gm.does("encounter start")).also[0]
    while True:
        number, up = (await order(world)).up
        party, foes = await standing(world, PARTY), await standing(world, FOES)
        if up in party:
            target = min(foes, key=lambda name: (foes[name].hp / foes[name].max_hp, foes[name].hp))
            await world.gm.pick(turn, "Attack with", target)
            turn = await world.gm.does("encounter next")
        else:
            struck = await world.gm.pick(turn, "All attack", *party)
            turn = [card for card in struck.also if not card.private][-1]
        party, foes = await standing(world, PARTY), await standing(world, FOES)
        if not (party and foes):
            return Outcome(bool(party), someone_fell=len(party) < len(PARTY), rounds=number)


class Noted(ScriptedDice):
    def __init__(self, seed):
        super().__init__(seed=seed)
        self.shown = []

    def roll(self, count, sides):
        self.shown += (faces := super().roll(count, sides))
        return faces


@pytest.mark.parametrize("seed", range(6))
async def test_foes_fight_in_a_forecast_as_they_do_in_play(world, seed):
    await agent(world.ann, "Wren", "Transformed", "Strength")
    await agent(world.bob, "Rook", "Trained", "Combat")
    await world.ann.does("agent gear", armor=12)  # so that it matters whom each foe attacks
    await world.gm.does("agent foe", name="Goon", hd=1, count=3)
    await world.gm.does("agent foe", name="Boss", hd=3, attacks=2, ability="Combat + Healing")
    sides = [[await world.character(name) for name in side] for side in (PARTY, FOES)]
    fight = await world.look(lambda context: FORECASTING.prepare(context, *sides))

    dice = Noted(seed)
    forecast = fight(dice)
    world.dice.will_show(*dice.shown)
    assert await play(world) == forecast
    assert not world.dice.queued
