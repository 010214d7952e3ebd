"""Rolls and aid, through the commands."""

import pytest

from rules.ladder import Level
from tests.support.table import undo_roll


async def test_how_rolls_read(world, party, throw, snapshot):
    ann = party[1]
    throw("++-0", "++-0", "--00")
    world.dice.will_show(6, 2, 5, 3)
    snapshot(
        await ann.does("fudge roll", approach="clever", stunt="attack"),
        await ann.does("fudge roll", approach="Clever", edge="advantage"),
        await ann.does("fudge roll", approach="Clever", edge="disadvantage"),
        await ann.does("fudge roll", approach="Quick", d6=True, edge="advantage"),
    )


async def test_a_ladder_word_needs_no_sheet(world, throw, last_roll):
    throw("0000", "+000")
    rolled = await world.ann.does("fudge roll", approach="fair", stunt="Aid")
    assert "rolls Fair: partial success" in rolled
    await world.bob.does("fudge create", name="Hollis", role="Tough")
    assert "rolls Good" in await world.bob.tap(rolled, "Again")
    assert await last_roll("Hollis") is None
    await world.ann.fails("fudge roll", approach="Quick", because="no Fudge character")
    assert "Attack" in await world.ann.suggestions("fudge roll", "stunt")
    assert "Parley" in await world.ann.suggestions("fudge roll", "stunt", "par")


@pytest.mark.parametrize(
    "typed",
    [
        {"approach": "quick defend"},
        {"approach": "Quick: Defend"},
        {"approach": "QUICK, def"},
        {"approach": "defend quick"},
        {"approach": "Defend", "stunt": "Quick"},
        {"approach": "Quick", "stunt": "get outta the way"},
    ],
)
async def test_approach_and_stunt_as_people_type_them(party, throw, last_roll, typed):
    throw("0000")
    await party[1].does("fudge roll", **typed)
    last = await last_roll("Wren")
    assert (last.result, last.stunt) == (Level.GREAT, "Defend")


async def test_roll_understands_a_stunts_other_name(party, last_roll):
    await party[1].does("roll", dice="Quick Volley")
    assert (await last_roll("Wren")).stunt == "Attack"


@pytest.mark.parametrize("typed", ["attack", "Hack and Slash"])
async def test_a_stunt_typed_as_the_approach_is_explained(party, typed):
    await party[1].fails("fudge roll", approach=typed, because="as in “Quick Attack”")


async def test_a_secret_npc_shows_only_its_result(party, throw):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1, character="Ogre")
    throw("-000")
    rolled = await gm.does("fudge roll", approach="Forceful", stunt="Attack", character="Ogre")
    assert "Ogre rolls Good: partial success" in rolled
    assert not any(secret in rolled for secret in ("Great", "[", "%"))
    assert not rolled.labels
    [whole] = rolled.also
    assert whole.private
    assert "[−] [0] [0] [0] = −1\nForceful (Great) · Attack" in whole
    assert "Forceful (Great)" not in await ann.does("log")
    assert "points" not in await gm.tap(whole, "Fudge point")


async def test_aid_waits_applies_once_and_does_not_stack(world, party, throw, last_roll):
    gm, ann, bob = party
    throw("0000", "0000", "++-0", "++-0")
    aided = await bob.does("fudge aid", target="wren", approach="Careful")
    assert "you are now exposed" in aided
    assert "Wren has Advantage on their next roll" in aided
    second = await gm.does("fudge aid", target="Wren", approach="Forceful", character="Ogre")
    assert "does not stack" in second
    assert (await world.sheet("Wren")).aided_by == (await world.character("Hollis")).ref
    await bob.does("character rename", name="Holly")
    assert "Advantage from Holly's aid" in await ann.does("fudge roll", approach="Clever")
    assert (await last_roll("Wren")).result is Level.GREAT
    await ann.does("fudge roll", approach="Clever")
    assert (await last_roll("Wren")).result is Level.GOOD


async def test_hindrance_cancels_advantage_and_failed_aid_leaves_nothing(world, party, throw):
    _gm, ann, bob = party
    throw("----", "0000", "++-0")
    await bob.does("fudge aid", target="Wren", approach="Careful")
    assert (await world.sheet("Wren")).aided_by is None
    await bob.does("fudge aid", target="Wren", approach="Forceful", hinder=True)
    assert "cancel" in await ann.does("fudge roll", approach="Clever", edge="advantage")
    assert (await world.sheet("Wren")).last_roll.result is Level.GOOD
    await ann.fails("fudge aid", target="Wren", approach="Quick", because="their own roll")


async def test_the_aid_stunt_asks_whom(world, party, throw):
    _gm, ann, _bob = party
    whom = await ann.does("fudge roll", approach="Quick", stunt="Aid")
    assert "Hollis" in whom.options("Choose whom")
    assert "Wren" not in whom.options("Choose whom")
    throw("0000")
    await ann.pick(await ann.tap(whom, "Hinder instead"), "Choose whom", "Hollis")
    assert (await world.sheet("Hollis")).hindered_by
    assert "Aid instead" in (await ann.does("fudge roll", approach="Quick interfere")).labels


async def test_aid_set_up_as_hidden_stays_hidden_with_nobody_to_aim_at(world, last_roll):
    made = await world.ann.does("fudge create", name="Wren", role="Fast")
    setup = await world.ann.tap(await world.ann.tap(made, "Quick"), "Hidden")
    rolled = await world.ann.tap(await world.ann.tap(setup, "Aid"), "Roll")
    assert (await last_roll("Wren")).stunt == "Aid"
    assert rolled.private


async def test_undoing_a_roll_gives_its_aid_back(world, party, throw):
    gm, ann, bob = party
    throw("0000")
    await bob.does("fudge aid", target="Wren", approach="Careful")
    await ann.does("fudge roll", approach="Quick")
    await undo_roll(gm)
    assert (await world.sheet("Wren")).aided_by


async def test_a_condition_is_named_on_the_rolls_that_it_touches(party, throw, last_roll):
    ann = party[1]
    await ann.does("condition", name="Dazed", modifier="-1", applies_to="Clever")
    await ann.does("condition", name="Blessed", modifier="advantage", applies_to="Focus")
    throw("-000", "-000")
    rolled = await ann.does("fudge roll", approach="Clever", stunt="Focus")
    assert "−1 from Dazed\nAdvantage from Blessed" in rolled
    assert "Full 11.1%" in rolled
    assert (await last_roll("Wren")).result is Level.MEDIOCRE
    assert "Dazed" not in await ann.does("fudge roll", approach="Quick")


async def test_a_slip_in_a_stunts_other_name_is_put_right(party):
    await party[1].fails("fudge roll", approach="Flashy", stunt="Parly", because="mean Parley?")
