"""Sparks under the table's own commands: house rules, refreshes and requests for a roll."""

import pytest

from rules.sparks.health import Wounds
from tests.support.sparks import HIT, MISS, build, daring_do, fire, machine_points, spark, wounds


@pytest.fixture
async def table(world):
    """Two Sparks with 36 MP and 5 Daring-Do. Ottilie has spent 9 MP on a gun."""
    for person, name in ((world.ann, "Ottilie"), (world.bob, "Casimir")):
        await spark(person, name, "int 4, sci 3")
    await build(world.ann, "Gun")
    return world


async def rule(table, name, value):
    await table.gm.does("gm houserule", rule=f"sparks.{name}", value=value)


async def test_spark_can_cost_three(table):
    await rule(table, "spark_cost", "3")
    await table.ann.does("spark buy", dots="spark 3")
    assert (await table.sheet("Ottilie")).spark_points == 17


async def test_an_effect_can_cost_its_number_of_spheres(table):
    await rule(table, "daring_cost", "count")
    await table.ann.does("daring effect", spheres="Life 3 + Mind 1 (tool)")
    assert await daring_do(table) == 3


async def test_damage_can_follow_the_chart(table):
    await rule(table, "damage", "chart")
    table.dice.will_show(8)
    assert "2 lethal" in await fire(table.ann, "Gun")


async def test_a_button_never_charges_other_than_its_label(table):
    shown = await table.ann.does("machine show", machine="Gun")
    await rule(table, "duplicate_rounding", "down")
    assert (await table.ann.tap(shown, "Duplicate (3 MP)")).refused_because("costs 2 MP now")
    await table.ann.does("machine duplicate", machine="Gun")
    assert await machine_points(table) == 25


async def test_invested_points_return_to_the_builder_whoever_scraps(table):
    await rule(table, "machine_pool", "invested")
    await table.gm.slash("gm refresh", what="Machine Pools")
    await table.gm.does("machine give", machine="Gun", target="Casimir")
    assert await machine_points(table) == 27
    await table.bob.does("machine scrap", machine="Gun")
    assert await machine_points(table) == 36


async def test_a_refresh_fills_every_pool_and_scrapping_none(table):
    await table.ann.does("spark roll", pool="Wits", daring=2, willpower=True)
    await table.ann.does("spark damage", amount=3, type="aggravated")
    await table.ann.does("machine scrap", machine="Gun")
    assert await machine_points(table) == 27
    await table.gm.does("gm refresh", what="everything")
    sheet = await table.sheet("Ottilie")
    assert (sheet.willpower, sheet.machine_points, sheet.daring_do) == (5, 36, 5)
    assert sheet.wounds == Wounds()


async def test_the_gm_asks_for_a_pool_at_a_difficulty(table):
    asked = await table.gm.does("gm ask", roll="Wits + Science", target=8)
    assert "4 dice at difficulty 8" in await table.ann.tap(asked, "Roll")


async def test_the_gm_may_ask_for_a_pool_that_is_not_listed(table):
    asked = await table.gm.does("gm ask", roll="int+sci+1")
    assert "8 dice at difficulty 6" in await table.ann.tap(asked, "Roll")


async def test_typing_the_pool_in_any_order_answers_the_request(table):
    asked = await table.gm.does("gm ask", roll="Wits + Science", target=8)
    rolled = await table.ann.does("spark roll", pool="sci+wit")
    assert "at difficulty 8" in rolled
    assert not rolled.labels
    assert (await table.ann.tap(asked, "Roll")).refused_because("already")


@pytest.mark.parametrize("typed", [{"pool": "sci+wit", "difficulty": 6}, {"pool": "sci+wit vs 6"}])
async def test_a_typed_difficulty_is_not_replaced_though_it_is_the_usual_one(table, typed):
    asked = await table.gm.does("gm ask", roll="Wits + Science", target=8)
    question = await table.ann.does("spark roll", **typed)
    assert "at difficulty 6" in await table.ann.tap(question, "No, against 6")
    assert "at difficulty 8" in await table.ann.tap(asked, "Roll")


async def test_daring_do_and_willpower_can_be_added_to_a_requested_roll(table):
    asked = await table.gm.does("gm ask", roll="Wits + Science", target=8)
    extras = await table.ann.tap(asked, "Add to it")
    rolled = await table.ann.pick(extras, extras.labels[0], "difficulty −2", "Willpower")
    assert "at difficulty 6" in rolled
    sheet = await table.sheet("Ottilie")
    assert (sheet.daring_do, sheet.willpower) == (3, 4)


async def test_a_requests_damage_is_soaked_and_dealt_as_each_rolls(table):
    asked = await table.gm.does("gm ask", roll="Dexterity", damage="4 bashing", half=True)
    table.dice.will_show(MISS, HIT, HIT, MISS)
    await table.ann.tap(asked, "Roll")
    await table.bob.tap(asked, "Roll")
    assert await wounds(table) == Wounds(bashing=3)
    assert await wounds(table, "Casimir") == Wounds(bashing=2)


async def test_only_the_gm_edits_what_the_gm_grants(table):
    for field, value in (("spark points", "99"), ("rare talent", "yes"), ("shield", "9")):
        await table.ann.fails(
            "character edit", field=field, value=value, because="Only this table's"
        )
    await table.gm.does("character edit", field="spark points", value="9", character="Ottilie")
    assert (await table.sheet("Ottilie")).spark_points == 9


async def test_one_who_has_no_dice_left_fails_a_requested_roll(table):
    await table.ann.does("spark damage", amount=2)
    asked = await table.gm.does("gm ask", roll="Dexterity", damage="2", half=True)
    assert "no dice left" in await table.ann.tap(asked, "Roll")
    assert await wounds(table) == Wounds(lethal=4)
