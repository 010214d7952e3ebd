"""An unsteered NPC fights in play just as it does in the forecast."""

import pytest

from bot.games.risus.handlers.forecast import FORECASTING
from bot.games.risus.state import FIGHT
from tests.support.dice import ScriptedDice
from tests.support.risus import blood, dice_left


async def make_count(world, clan="Ventrue"):
    await world.ann.does("risus create", name="Ines", cliches="Duellist (4)")
    world.dice.will_show(*([3] if clan else []))
    options = {"clan": clan} if clan else {}
    await world.gm.does("risus npc", name="Count", cliches="Fencer 3, Poet 3, Cook 3", **options)


@pytest.mark.parametrize("clan", [None, "Ventrue"])
@pytest.mark.parametrize("seed", range(4))
async def test_the_same_dice_give_the_same_fight(world, clan, seed):
    await make_count(world, clan)
    party, foes = [await world.character("Ines")], [await world.character("Count")]
    forecast_dice = ScriptedDice(seed=seed)
    faces = forecast_dice.roll(500, 6)
    forecast_dice.will_show(*faces)
    world.dice.will_show(*faces)
    expected = FORECASTING.prepare(None, party, foes)(forecast_dice)
    for number in range(expected.rounds):
        assert number == 0 or await world.scene(FIGHT)
        if number % 2:
            await world.gm.does("fight attack", character="Count", target="Ines")
            await world.ann.does("fight defend")
        else:
            await world.ann.does("fight attack", target="Count")
    assert await world.scene(FIGHT) is None
    assert (await dice_left(world, "Ines", "Duellist") > 0) == expected.party_won
    assert len(world.dice.queued) == len(forecast_dice.queued)


async def test_a_vampire_spends_all_but_its_last_blood_die(world):
    await make_count(world)
    for left in (2, 1, 1):
        await world.ann.does("risus contest", cliche="Duellist", opponent="Count")
        assert await blood(world, "Count") == left


async def test_a_steered_vampire_that_is_skipped_spends_nothing(world):
    await make_count(world)
    await world.gm.does("fight steer")
    await world.ann.does("fight attack", target="Count")
    await world.gm.does("fight skip")
    assert await blood(world, "Count") == 3


async def test_the_duels_odds_allow_for_changes_of_cliche(world):
    await make_count(world, clan=None)
    [for_the_gm] = (await world.gm.does("fight start", character="Ines", foe="Count")).also
    assert "at 4 dice to 3: 58.7%" in for_the_gm
