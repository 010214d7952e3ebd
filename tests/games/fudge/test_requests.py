"""Fudge characters answering the GM's requests."""

import pytest

from rules.fudge.traits import Wound


async def test_an_asked_roll_says_that_a_target_plays_no_part(party, last_roll):
    gm, ann, _bob = party
    rolled = await ann.tap(await gm.does("gm ask", roll="quick defend", target=10), "Roll")
    assert (await last_roll("Wren")).stunt == "Defend"
    assert rolled.text.count("plays no part") == 1


@pytest.mark.parametrize(
    ("asked", "answered"),
    [("Quick", True), ("Defend", True), ("take a hit", True), ("Clever", False), ("Parley", False)],
)
async def test_typing_the_roll_answers_a_request_for_it(party, asked, answered):
    gm, ann, _bob = party
    request = await gm.does("gm ask", roll=asked)
    await ann.does("fudge roll", approach="Quick", stunt="Defend")
    assert ("Wren rolls" in request) == answered


async def test_a_ladder_word_answers_no_request(party):
    gm, ann, _bob = party
    request = await gm.does("gm ask")
    await ann.does("fudge roll", approach="Superb")
    assert "Wren rolls" not in request


async def test_a_stunt_can_be_added_to_an_approach_that_was_asked_for(party, last_roll):
    gm, ann, _bob = party
    adding = await ann.tap(await gm.does("gm ask", roll="Quick"), "Add to it")
    await ann.pick(adding, adding.labels[0], "Focus")
    assert (await last_roll("Wren")).stunt == "Focus"


async def test_a_point_changes_the_requests_result_and_its_damage(world, party, throw):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1)
    request = await gm.does("gm ask", roll="Clever Defend", character="Wren", damage="8", half=True)
    throw("-000")
    rolled = await ann.tap(request, "Roll")
    assert (await world.sheet("Wren")).wounds == (Wound.INCAPACITATED,)
    assert rolled.labels == ["Fudge point: partial success"]
    assert "in place of the 8 damage" in await ann.tap(rolled, "Fudge point")
    assert "Wren rolls Fair: partial success, with a Fudge point" in request
    [wound] = (await world.sheet("Wren")).wounds
    assert wound is not Wound.INCAPACITATED
