"""Harm and healing, through the commands."""

import pytest

from rules.fudge.traits import Wound
from rules.ladder import Level

SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH = Wound


@pytest.fixture
def wounds(world):
    async def of(name="Wren"):
        return (await world.sheet(name)).wounds

    return of


async def test_the_gm_harms_anyone_and_a_player_only_their_own(party, wounds):
    gm, ann, bob = party
    await bob.fails("fudge harm", amount=3, character="Wren", because="can play Wren")
    await ann.does("fudge harm", amount=3)
    assert "spills up to Very Hurt" in await gm.does("fudge harm", amount=4, character="Wren")
    assert await wounds() == (HURT, VERY_HURT)
    await gm.does("undo")
    assert await wounds() == (HURT,)


async def test_a_wound_is_in_the_roll_and_its_odds(party, throw, last_roll):
    ann = party[1]
    await ann.does("fudge harm", amount=5)
    throw("0000", "0000")
    rolled = await ann.does("fudge roll", approach="Quick")
    assert (await last_roll("Wren")).result is Level.FAIR
    assert "−2 from being Very Hurt" in rolled
    assert "Full 18.5%" in rolled
    await ann.does("scale check", level="Quick", difficulty="Fair")
    assert (await last_roll("Wren")).total == 0


async def test_the_incapacitated_roll_nothing_until_healed(party, wounds):
    gm, ann, bob = party
    await ann.does("fudge harm", amount=7)
    reason = "incapacitated"
    await ann.fails("fudge roll", approach="Quick", because=reason)
    await ann.fails("fudge aid", target="Hollis", approach="Quick", because=reason)
    await bob.fails("scale contest", level="Quick", against_level="Wren", because=reason)
    sheet = await ann.does("sheet")
    assert "Quick" not in sheet.labels
    await ann.tap(await ann.tap(sheet, "Heal"), "Heal more")
    assert await wounds() == (HURT,)
    await gm.does("gm refresh", what="wounds")
    assert await wounds() == ()
    await ann.fails("fudge heal", because="no wound")


async def test_a_secret_npcs_wounds_are_secret_but_its_fall_is_not(party):
    gm, ann, _bob = party
    await gm.does("say", character="Ogre", text="Halt")
    hurt = await gm.does("fudge harm", amount=3, character="Ogre")
    assert hurt.private
    assert not hurt.also
    [news] = (await gm.does("fudge harm", amount=9, character="Ogre")).also
    assert (news.text, news.private) == ("Ogre is down", False)
    assert "Hurt" not in await ann.does("log")


@pytest.mark.parametrize(
    ("stunt", "faces", "button"),
    [
        ("Attack", "0000", "GM: deal harm"),
        ("Attack", "-000", None),
        ("Defend", "0000", "Harm Wren"),
        ("Defend", "-000", "Harm Wren"),
        ("Defend", "++00", None),
        ("Focus", "-000", None),
    ],
)
async def test_the_rolls_that_call_for_harm_offer_it(party, throw, stunt, faces, button):
    throw(faces)
    rolled = await party[1].does("fudge roll", approach="Clever", stunt=stunt)
    assert rolled.labels == [*filter(None, [button]), "Next roll"]


async def test_the_gm_deals_an_attacks_harm_by_tapping_and_only_once(party, throw, wounds):
    gm, ann, _bob = party
    throw("0000")
    rolled = await ann.does("fudge roll", approach="Quick", stunt="Attack")
    assert (await ann.tap(rolled, "deal harm")).refused_because("Only this table's GM")
    choice = await gm.pick(await gm.tap(rolled, "deal harm"), "Choose who", "Ogre")
    await gm.tap(choice, "Very Hurt")
    assert (await gm.tap(choice, "Scratch")).refused_because("already done")
    assert await wounds("Ogre") == (VERY_HURT,)


async def test_a_won_contest_suggests_its_margin(party, throw, wounds):
    gm, ann, _bob = party
    throw("0000", "-000")
    rolled = await ann.does(
        "scale contest", level="Quick", against_level="Forceful", opponent="Ogre"
    )
    await gm.tap(await gm.tap(rolled, "Harm Wren"), "6 harm: Very Hurt")
    assert await wounds() == (VERY_HURT,)


async def test_story_time_heals(party, wounds):
    gm, ann, _bob = party
    for amount in (1, 5):
        await ann.does("fudge harm", amount=amount)
    await gm.does("time", **{"pass": "4 days"})
    assert await wounds() == (VERY_HURT,)
    await gm.does("time", **{"pass": "3 days"})
    assert await wounds() == (HURT,)


async def test_equipped_weapons_suggest_harm_and_armour_takes_it_off(party, throw, wounds):
    gm, ann, _bob = party
    await gm.does("item add", name="Sword", character="Wren")
    await gm.does("item add", name="Mail", character="Hollis")
    throw("0000")
    rolled = await ann.does("fudge roll", approach="Quick", stunt="Attack")
    assert "With Sword (3 harm)" in rolled
    choice = await gm.pick(await gm.tap(rolled, "deal harm"), "Choose who", "Hollis")
    await gm.tap(choice, "3 harm: Scratch")
    assert "stops 2 harm" in await gm.does("fudge harm", amount=2, character="Hollis")
    assert await wounds("Hollis") == (SCRATCH,)


async def test_the_only_standing_opponent_is_chosen_already(party, throw, wounds):
    gm, ann, _bob = party
    throw("0000", "++++")
    rolled = await ann.does("fudge roll", approach="Quick", stunt="Attack")
    await gm.tap(await gm.tap(rolled, "deal harm"), "Hurt")
    assert await wounds("Ogre") == (HURT,)
    theirs = await gm.does("fudge roll", approach="Quick", stunt="Attack", character="Ogre")
    assert "Who is harmed?" in await gm.tap(theirs.also[0], "deal harm")
