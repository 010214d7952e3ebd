"""Harm that is dealt once, requests that keep their meaning, and what a secret NPC hides."""

import pytest

from rules.fudge.traits import Wound


@pytest.mark.parametrize(
    ("command", "options", "dice", "button"),
    [
        ("scale contest", {"level": "Forceful", "against_level": "Ogre"}, 2, "Harm Wren"),
        ("fudge roll", {"approach": "Quick Attack"}, 1, "deal harm"),
        ("fudge roll", {"approach": "Careful Defend"}, 1, "Harm Wren"),
    ],
)
async def test_a_roll_deals_its_harm_once(world, party, throw, command, options, dice, button):
    gm, ann, _bob = party

    async def wounds():
        return [wound for each in await world.characters() for wound in each.sheet.wounds]

    throw(*["0000"] * dice)
    rolled = await ann.does(command, **options)
    first, second = await gm.tap(rolled, button), await gm.tap(rolled, button)
    await gm.tap(first, "Incapacitated")
    world.wait(60)
    assert (await gm.tap(second, "Incapacitated")).refused_because("already done")
    assert (await gm.tap(rolled, button)).refused_because("already done")
    assert await wounds() == [Wound.INCAPACITATED]
    await gm.does("undo")
    await gm.tap(await gm.tap(rolled, button), "Near Death")
    assert await wounds() == [Wound.NEAR_DEATH]


async def test_a_fudge_point_does_not_offer_a_contests_harm_afresh(world, party, throw):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1)
    throw("0000", "0000")
    rolled = await gm.does("scale contest", level="Hollis", against_level="Wren")
    await gm.tap(await gm.tap(rolled, "Harm Wren"), "3 harm")
    shifted = await ann.tap(await ann.does("fudge point"), "Spend it anyway")
    assert (await gm.tap(shifted, "Harm Wren")).refused_because("already done")
    assert (await world.sheet("Wren")).wounds == (Wound.HURT,)


@pytest.mark.parametrize("names", [("Hollis", "Wren"), ("holl", "wre")])
async def test_a_contest_between_named_players_can_be_accepted(party, throw, last_roll, names):
    _gm, ann, bob = party
    asked = await bob.does("scale contest", level=names[0], against_level=names[1])
    assert "Accept" in asked.labels
    throw("0000", "0000")
    await ann.tap(asked, "Accept")
    last = await last_roll("Hollis")
    assert (last.total, last.against) == (2, -1)


async def test_a_proposed_stunt_keeps_the_prerequisite_that_it_showed(party):
    gm, ann, _bob = party
    asked = await ann.does("fudge stunt", name="Gale", requires="flur", text="Blow")
    await gm.does("fudge stunt", name="Flur", role="Smart", text="Think")
    written = await gm.tap(asked, "Approve")
    assert "New Fast stunt: Gale" in written
    assert "Needs Flurry" in written


async def test_a_refusal_does_not_name_a_secret_npcs_wound(party):
    gm, ann, _bob = party
    for amount in (7, 9):
        await gm.does("fudge harm", amount=amount, character="Ogre")
        await ann.fails("scale contest", level="Quick", against_level="Ogre", because="is down,")


async def test_hindering_a_secret_npc_does_not_tell_what_it_is_under(party, throw):
    _gm, ann, _bob = party
    throw("0000", "0000")
    hindering = {"target": "Ogre", "approach": "Quick", "hinder": True}
    first, second = [await ann.does("fudge aid", **hindering) for _ in range(2)]
    assert first.text == second.text


async def test_a_fallen_character_aids_no_second_ally(world, party, throw):
    gm, ann, _bob = party
    await gm.does("fudge stunt", name="Hands", role="Fast", effect="second ally")
    await ann.tap(await ann.does("fudge stunt", name="Hands"), "Learn")
    throw("0000")
    aided = await ann.does("fudge aid", target="Hollis", approach="Quick")
    await gm.does("fudge harm", amount=7, character="Wren")
    assert (await ann.tap(aided, "second ally")).refused_because("incapacitated")
    assert (await world.sheet("Ogre")).aided_by is None
