"""Daring-Do at the table."""

import pytest


@pytest.fixture
async def table(world):
    """Two Sparks with Spark 2 and 9 Daring-Do, and an NPC."""
    for person, name in ((world.ann, "Ottilie"), (world.bob, "Casimir"), (world.gm, "Margrave")):
        options = {"dots": "wits 3, sta 2, cha 2", "npc": person is world.gm}
        await person.tap(await person.does("spark create", name=name, **options), "Done")
    return world


async def test_a_lowering_waits_for_one_roll_and_counts_towards_the_cap(table):
    ann = table.ann
    assert "Daring-Do 9 → 8" in await ann.does("daring lower", amount=1)
    await table.restart()
    assert "difficulty −1" in await ann.does("roster show")
    assert "1 is held already" in await ann.fails("spark roll", pool="Wits", daring=2)
    assert "at difficulty 4" in await ann.does("spark roll", pool="Wits", daring=1)
    assert "at difficulty 6" in await ann.does("spark roll", pool="Wits")


async def test_a_raise_waits_for_its_target_and_is_netted_against_a_lowering(table):
    asked = await table.ann.does("daring raise", amount=3, target="Casimir")
    assert "9/9" in await table.ann.does("daring show")
    assert "Daring-Do 9 → 3" in await table.bob.tap(asked, "Accept")
    assert "at difficulty 6" in await table.ann.does("spark roll", pool="Wits")
    rolled = await table.bob.does("spark roll", pool="Wits", difficulty=9, daring=1)
    assert "Difficulty 9 · a foe's Daring-Do +3 · Daring-Do −1 · stops at 10" in rolled
    assert "at difficulty 6" in await table.bob.does("spark roll", pool="Wits")


@pytest.mark.parametrize("target", [{}, {"target": "Margrave"}])
async def test_a_raise_makes_an_npc_miss_once(table, target):
    await table.ann.does("daring raise", amount=2, **target)
    assert "at difficulty 6" in await table.bob.does("spark roll", pool="3")
    table.dice.will_show(*[7] * 6)
    assert "failure" in await table.gm.does("spark roll", pool="Wits", character="Margrave")
    assert "3 successes" in await table.gm.does("spark roll", pool="Wits", character="Margrave")


async def test_undo_takes_back_a_raise_and_its_price(table):
    await table.ann.does("daring raise", amount=2)
    assert "Daring-Do 5 → 9" in await table.ann.does("undo")
    assert "at difficulty 6" in await table.gm.does("spark roll", pool="3")
    await table.ann.fails("daring raise", amount=1, target="Ottilie")
    assert "costs 10" in await table.ann.fails("daring raise", amount=5)


async def test_an_effect_is_paid_for_win_or_lose_and_high_ranks_need_the_gm(table):
    table.dice.will_show(2, 5)
    failed = await table.ann.does("daring effect", spheres="Life 3 + Mind 1", what="A long leap")
    for words in ("failure", "A long leap", "2 dice at difficulty 6", "Daring-Do 9 → 5"):
        assert words in failed
    await table.ann.fails("daring effect", spheres="Life 4")
    await table.ann.fails("spark grant", rare=True, character="Ottilie")
    await table.gm.does("spark grant", rare=True, character="Ottilie")
    assert "costs 6" in await table.ann.fails("daring effect", spheres="Life 4", daring=2)
    assert "difficulty 6" in await table.ann.does("daring effect", spheres="Life 4", daring=1)


async def test_an_edit_costs_nothing_until_it_is_approved_and_never_overdraws(table):
    declined = await table.ann.does("daring edit", cost=2, what="A rope")
    await table.gm.tap(declined, "Decline")
    offer = await table.ann.does("daring edit", cost=8, what="The guard is my cousin")
    assert (await table.ann.tap(offer, "Approve")).refused
    assert "9 → 7" in await table.ann.does("daring lower", amount=2)
    assert "the pool has 7" in await table.gm.tap(offer, "Approve")
    assert "7 → 3" in await table.gm.pick(offer, "other terms", "4 Daring-Do")


async def test_every_use_can_be_tapped(table):
    card = await table.ann.does("daring show")
    assert "9 → 7" in await table.ann.pick(card, "Lower", "by 2")
    assert "7 → 5" in await table.ann.pick(card, "Raise", "by 1")
    form = await table.ann.tap(card, "Work an Effect")
    assert "at difficulty 3" in await table.ann.submit(form, spheres="mind 2", what="")
    form = await table.ann.pick(card, "stroke of luck", "save a life")
    assert "offers 3 Daring-Do" in await table.ann.submit(form, what="The cannon jams")
    assert (await table.bob.pick(card, "Lower", "by 1")).refused
