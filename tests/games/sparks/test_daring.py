"""Daring-Do at the table."""

import pytest

from bot.games.sparks.state import HINDRANCE
from tests.support.sparks import MISS, daring_do, spark, wounds


@pytest.fixture
async def table(world):
    """Two Sparks with Spark 2 and 9 Daring-Do, and an NPC."""
    for person, name in ((world.ann, "Ottilie"), (world.bob, "Casimir"), (world.gm, "Margrave")):
        await spark(person, name, "wits 3, sta 2, cha 2", npc=person is world.gm)
    return world


async def test_a_lowering_waits_for_one_roll_and_counts_towards_the_cap(table):
    ann = table.ann
    await ann.does("daring lower", amount=1)
    assert await daring_do(table) == 8
    await table.restart()
    assert "difficulty −1" in await ann.does("roster show")
    await ann.fails("spark roll", pool="Wits", daring=2, because="1 is held already")
    assert "at difficulty 4" in await ann.does("spark roll", pool="Wits", daring=1)
    assert "at difficulty 6" in await ann.does("spark roll", pool="Wits")


async def test_a_raise_waits_for_its_target_and_is_netted_against_a_lowering(table):
    asked = await table.ann.does("daring raise", amount=3, target="Casimir")
    assert await daring_do(table) == 9
    await table.bob.tap(asked, "Accept")
    assert await daring_do(table) == 3
    assert "at difficulty 6" in await table.ann.does("spark roll", pool="Wits")
    rolled = await table.bob.does("spark roll", pool="Wits", difficulty=9, daring=1)
    assert "Difficulty 9 · a foe's Daring-Do +3 · Daring-Do −1 · stops at 10" in rolled
    assert (await table.sheet("Casimir")).raised == 0


@pytest.mark.parametrize("target", [{}, {"target": "Margrave"}])
async def test_a_raise_outlasts_private_rolls_and_makes_an_npc_miss_once(table, target):
    await table.ann.does("daring raise", amount=2, **target)
    assert "at difficulty 6" in await table.bob.does("spark roll", pool="3")
    blow = await table.gm.does("spark damage", amount=1, type="bashing", character="Margrave")
    await table.gm.tap(blow, "Soak")
    await table.gm.does("spark roll", pool="Wits", character="Margrave", hidden=True)
    table.dice.will_show(*[7] * 6)
    assert "failure" in await table.gm.does("spark roll", pool="Wits", character="Margrave")
    assert "3 successes" in await table.gm.does("spark roll", pool="Wits", character="Margrave")


async def test_a_raise_meets_the_plain_roll_of_a_gm_who_has_a_spark_seated(table):
    await spark(table.gm, "Perpetua")
    await table.ann.does("daring raise", amount=1)
    assert "5 dice at difficulty 7" in await table.gm.does("spark roll", pool="5")
    assert await table.look(HINDRANCE.get) is None


async def test_undo_takes_back_a_raise_and_its_price(table):
    await table.ann.does("daring raise", amount=2)
    await table.ann.does("undo")
    assert (await daring_do(table), await table.look(HINDRANCE.get)) == (9, None)
    await table.ann.fails("daring raise", amount=1, target="Ottilie", because="Name the foe")
    await table.ann.fails("daring raise", amount=5, because="costs 10")


async def test_an_effect_is_paid_for_win_or_lose_and_high_ranks_need_the_gm(table):
    table.dice.will_show(2, 5)
    failed = await table.ann.does(
        "daring effect", spheres="Life 3 + Mind 1 (tool)", what="A long leap"
    )
    for words in ("failure", "A long leap", "2 dice at difficulty 6"):
        assert words in failed
    assert await daring_do(table) == 5
    await table.ann.fails("daring effect", spheres="Life 4", because="rare talent")
    await table.ann.fails(
        "spark grant", rare=True, character="Ottilie", because="Only this table's"
    )
    await table.gm.does("spark grant", rare=True, character="Ottilie")
    await table.ann.fails("daring effect", spheres="Life 4 tool", daring=2, because="costs 6")
    assert "difficulty 6" in await table.ann.does("daring effect", spheres="Life 4 tool", daring=1)


async def test_an_effect_harms_or_heals_its_target(table):
    table.dice.will_show(9, 9, MISS)
    await table.ann.does("daring effect", spheres="Forces 2", target="Margrave")
    assert (await wounds(table, "Margrave")).lethal == 6
    table.dice.will_show(9, MISS)
    await table.ann.does("daring effect", spheres="life 3 healing", target="Margrave")
    assert ((await wounds(table, "Margrave")).lethal, await daring_do(table)) == (4, 4)


async def test_an_edit_costs_nothing_until_it_is_approved_and_never_overdraws(table):
    declined = await table.ann.does("daring edit", cost=2, what="A rope")
    await table.gm.tap(declined, "Decline")
    offer = await table.ann.does("daring edit", cost=8, what="The guard is my cousin")
    assert (await table.ann.tap(offer, "Approve")).refused_because("Only the GM")
    await table.ann.does("daring lower", amount=2)
    assert (await table.gm.tap(offer, "Approve")).refused_because("no longer open")
    offer = await table.ann.does("daring edit", cost=7, what="The guard is my cousin")
    await table.gm.pick(offer, "other terms", "4 Daring-Do")
    assert await daring_do(table) == 3


async def test_every_use_can_be_tapped_and_the_card_follows(table):
    card = await table.ann.does("daring show")
    assert (await table.bob.pick(card, "Lower", "by 1")).refused_because("can play Ottilie")
    await table.ann.pick(card, "Lower", "by 2")
    await table.ann.pick(card, "Raise", "by 1")
    assert await daring_do(table) == 5
    assert "5/9" in card
    form = await table.ann.tap(card, "Work an Effect")
    assert "at difficulty 3" in await table.ann.submit(form, spheres="mind 2", what="", target="")
    assert "3/9" in card
    form = await table.ann.tap(card, "stroke of luck")
    refused = await table.ann.submit(form, what="The cannon jams", offer="x")
    assert refused.refused_because("An offer is a number")
    form = await table.ann.tap(refused, "Correct it")
    offer = await table.ann.submit(form, what="The cannon jams", offer="3")
    await table.gm.pick(offer, "other terms", "1 Daring-Do")
    assert await daring_do(table) == 2
