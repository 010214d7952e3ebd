"""Adding to a requested roll, typing it, being excused from it, and its damage."""

import pytest

from bot.engine.play.roll_requests import ROLL_REQUEST
from rules import hazards
from rules.refusal import Refusal
from tests.support.agents import agent, encounter, goons
from tests.support.dice import ScriptedDice
from tests.support.table import undo_roll, vampire


@pytest.fixture(autouse=True)
async def party(world):
    await agent(world.ann, "Wren", "Transformed", "Resistance (fire)")
    await agent(world.bob, "Rook", "Trained", "Technology")


async def answered(world):
    """For each request, the names of those whose rolls it has."""
    names = {each.ref: each.plain_name for each in await world.characters()}
    requests = await world.look(ROLL_REQUEST.at_table)
    return [[names[ref] for ref in request.rolls] for request in requests.values()]


async def test_an_ability_is_added_to_a_requested_roll(world):
    asked = await world.gm.does("gm ask", roll="Intelligence", target=12)
    menu = await world.bob.tap(asked, "Add to it")
    assert menu.private
    assert menu.options("Choose") == ["Technology +2"]
    world.dice.will_show(10)
    await world.bob.pick(menu, "Choose", "Technology")
    assert "Rook succeeds: 12 against 12" in asked
    assert not menu.labels
    assert (await world.bob.tap(menu, "nothing added")).refused_because("already")
    await world.ann.pick(await world.ann.tap(asked, "Add to it"), "Choose", "Extra Effort")
    assert (await world.sheet("Wren")).tired
    assert await answered(world) == [["Rook", "Wren"]]


async def test_what_is_used_up_is_not_offered_and_an_open_roll_is_chosen_first(world):
    await encounter(world.gm)
    await world.bob.does("agent save", ability="Technology")
    asked = await world.gm.does("gm ask")
    menu = await world.bob.pick(await world.bob.tap(asked, "Add to it"), "Choose", "Wisdom")
    assert menu.labels == ["Roll with nothing added"]
    assert "Wisdom check" in await world.bob.tap(menu, "nothing added")


async def test_typing_the_roll_answers_the_request_against_the_gms_target(world):
    asked = await world.gm.does("gm ask", roll="int", target=18)
    await world.bob.does("agent check", attribute="Wisdom")
    assert await answered(world) == [[]]
    typed = await world.bob.does("agent check", attribute="Intelligence")
    assert "against 18" in typed
    assert not typed.labels
    assert (await world.bob.tap(asked, "Roll")).refused_because("already")
    await world.ann.does("roll", dice="Intelligence", hidden=True)
    assert await answered(world) == [["Rook", "Wren"]]
    assert "Wren rolled in private" in asked
    assert not asked.labels


async def test_one_roll_answers_one_request_and_a_button_answers_its_own(world):
    await world.gm.does("gm ask", roll="save")
    await world.gm.does("gm ask", roll="save")
    await world.bob.tap(await world.gm.does("gm ask", roll="Dex save"), "Roll")
    await world.bob.does("roll", dice="save")
    assert await answered(world) == [["Rook"], [], ["Rook"]]


async def test_a_roll_elsewhere_neither_leaks_nor_answers_an_open_request(world):
    gm = world.member("host", manage_channels=True, manage_threads=True)
    aside = gm.at(await world.new_thread(private=True))
    await world.gm.does("gm ask")
    await aside.does("gm ask", roll="Wisdom")
    asked = await world.gm.does("gm ask", roll="Strength")
    await world.gm.at(await world.new_thread()).does(
        "agent check", attribute="Wisdom", character="Rook"
    )
    await aside.does("agent check", attribute="Strength", character="Rook")
    assert await answered(world) == [[], [], ["Rook"]]
    assert "Rook rolled in private" in asked


async def test_the_fallen_and_the_unfinished_are_not_waited_for(world):
    await world.member("cy").does("agent create", name="Draft")
    await world.ann.does("agent damage", amount=6)
    asked = await world.gm.does("gm ask", roll="save", damage="3")
    assert "Not waiting for Wren, who is unconscious" in asked
    assert "Not waiting for Draft, who is not finished" in asked
    assert (await world.ann.tap(asked, "Roll")).refused_because("unconscious")
    await world.bob.does("agent damage", amount=20)
    assert "Not waiting for Rook, who is dead" in asked
    assert not asked.labels
    await world.gm.fails("gm ask", because="Nobody in the party can roll")
    await world.gm.fails("gm ask", character="Draft", because="not finished")
    await world.ann.tap(await world.gm.does("gm ask", character="Wren"), "Roll")
    assert (await answered(world))[-1] == ["Wren"]


@pytest.mark.parametrize(("half", "left"), [(False, 6), (True, 4)])
async def test_a_grenade_is_rolled_once_and_hurts_each_victim_as_they_roll(world, half, left):
    world.dice.will_show(2, 3)
    asked = await world.gm.does("gm ask", roll="save", damage="2d6 Fire damage", half=half)
    assert "5 fire damage (2d6: 2 3)" in asked
    world.dice.will_show(1, 20)
    await world.ann.tap(asked, "Roll")
    await world.bob.does("agent save")
    assert [(await world.sheet(name)).hp for name in ("Wren", "Rook")] == [5, left]
    await undo_roll(world.gm)
    assert (await world.sheet("Rook")).hp == 6
    assert await answered(world) == [["Wren"]]


async def test_a_secret_foes_damage_stays_secret_and_its_fall_does_not(world):
    await goons(world.gm, ability="Toughness")
    asked = await world.gm.does("gm ask", roll="save", character="Goon", damage="9")
    world.dice.will_show(1)
    await world.gm.tap(asked, "Roll")
    seen = repr(world.history(world.ann))
    assert "Goon is out of the fight" in seen
    assert "Toughness" not in seen


async def test_damage_needs_a_way_to_fail_and_half_needs_damage(world):
    await world.gm.fails("gm ask", half=True, because="needs some damage")
    await vampire(world.member("cy"))
    await world.gm.fails("gm ask", damage="2", because="Give a target too")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("fire", "as a number or as dice"),
        ("0", "at least 1"),
        ("1000", "999 at most"),
        ("2d6 vs 7", "as a number or as dice"),
    ],
)
def test_damage_that_makes_no_sense_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        hazards.roll(typed, ScriptedDice(seed=1), half=False)
