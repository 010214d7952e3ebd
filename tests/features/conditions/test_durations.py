import pytest

from bot.engine.cast import characters
from bot.features.conditions.handlers import end_session
from rules.conditions import Duration
from rules.model import Model
from tests.support.agents import order, two_against_two
from tests.support.table import vampire


async def lasting(world, name):
    return {each.name: each.lasts for each in (await world.character(name)).profile.conditions}


async def end_turns(world, count):
    for _ in range(count):
        turn = await world.gm.does("encounter next")
    return turn


async def turns_covered(world, name):
    covered = 0
    while await lasting(world, name):
        covered += (await order(world)).up[1] == name
        await end_turns(world, 1)
    return covered


@pytest.mark.parametrize("turns_before", [0, 1, 3])
@pytest.mark.parametrize(("until", "turns"), [("1 round", 1), ("2 rounds", 2), ("18 seconds", 3)])
async def test_rounds_cover_as_many_of_its_bearers_turns(world, turns_before, until, turns):
    await two_against_two(world)
    for _ in range(turns_before):
        await end_turns(world, 1)
    await world.gm.does("condition", name="Dazed", until=until, character="Wren")
    assert await turns_covered(world, "Wren") == turns


async def test_a_turn_that_was_acted_in_already_is_not_one_of_them(world):
    await two_against_two(world)
    world.dice.will_show(2)
    await world.ann.does("agent attack", target="Goon 1")
    assert "after this turn" in await world.ann.does("condition", name="Dazed", until="1 round")
    await end_turns(world, 1)
    assert await turns_covered(world, "Wren") == 1


async def test_until_my_next_turn_ends_as_that_begins_or_ends(world):
    await two_against_two(world)
    await world.ann.does("condition", name="Dodging", until="my next turn")
    await world.ann.does("condition", name="Aiming", until="the end of my next turn")
    await end_turns(world, 3)
    assert list(await lasting(world, "Wren")) == ["Dodging", "Aiming"]
    assert "Dodging has ended" in await end_turns(world, 1)
    assert "Aiming has ended" in await end_turns(world, 1)


async def test_a_turn_that_is_passed_over_counts_once(world):
    await two_against_two(world)
    await world.gm.does("condition", name="Slowed", until="2 rounds", character="Goon 2")
    await world.gm.tap(await end_turns(world, 2), "End the foes' turns")
    assert await lasting(world, "Goon 2") == {"Slowed": Duration(unit="rounds", left=1)}


async def test_rounds_count_towards_a_minute_but_not_a_day(world):
    await vampire(world.ann)
    await world.gm.does("risus npc", name="Thug", cliches="Brawler (3)")
    await world.ann.does("condition", name="Blessed", until="1 minute")
    await world.ann.does("condition", name="Fever", until="1 day")
    await world.ann.does("fight attack", target="Thug", cliche="Fence")
    assert await lasting(world, "Vesna") == {
        "Blessed": Duration(unit="seconds", left=54),
        "Fever": Duration(unit="minutes", left=24 * 60),
    }
    assert "Blessed has ended" in await world.gm.does("time", **{"pass": "54 seconds"})


async def test_dice_are_rolled_and_two_meanings_are_asked_about(world):
    await vampire(world.ann)
    world.dice.will_show(3)
    assert "Rolled 1d4" in await world.ann.does("condition", name="Stunned", until="1d4 rounds")
    asked = await world.ann.does("condition", name="Tipsy", until="1:30")
    assert list(await lasting(world, "Vesna")) == ["Stunned"]
    await world.ann.tap(asked, "1 hour 30 minutes")
    await world.ann.tap(await world.ann.does("condition", name="Tipsey", modifier="-1"), "Tipsy")
    assert await lasting(world, "Vesna") == {
        "Stunned": Duration(unit="rounds", left=3),
        "Tipsy": Duration(unit="minutes", left=90),
    }


async def test_the_gm_approves_the_span_that_was_rolled(world):
    await vampire(world.ann)
    await world.gm.does("gm houserule", rule="raising_edits", value="ask")
    world.dice.will_show(2, 4)
    asked = await world.ann.does("condition", name="Keen", modifier="+1", until="1d4 rounds")
    await world.gm.tap(asked, "Approve")
    assert await lasting(world, "Vesna") == {"Keen": Duration(unit="rounds", left=2)}


async def test_only_the_sessions_end_ends_what_lasts_for_it(world):
    await vampire(world.ann)
    await world.ann.does("condition", name="Inspired", until="the end of the session")
    await world.ann.does("condition", name="Scarred")
    await world.gm.does("time", **{"pass": "1 year"})

    def ending(context):
        lines, [hero] = end_session(context), characters.party(context, Model)
        left = [each.name for each in hero.profile.conditions]
        context.rewind()
        return lines, left

    [line], left = await world.look(ending)
    assert "Inspired has ended" in line
    assert left == ["Scarred"]
