"""Sparks under the table's own commands: house rules, refreshes and requests for a roll."""

import pytest


@pytest.fixture
async def table(world):
    """Two Sparks with 36 MP and 5 Daring-Do. Ottilie has spent 9 MP on a gun."""
    for person, name in ((world.ann, "Ottilie"), (world.bob, "Casimir")):
        await person.tap(await person.does("spark create", name=name, dots="int 4, sci 3"), "Done")
    quote = await world.ann.does("machine design", effect="Forces 3", name="Gun")
    await world.ann.tap(quote, "Build")
    return world


async def rule(table, name, value):
    await table.gm.does("gm houserule", rule=f"sparks.{name}", value=value)


async def test_spark_can_cost_three(table):
    await rule(table, "spark_cost", "3")
    assert "Spark Points 20 → 17" in await table.ann.does("spark buy", dots="spark 3")


async def test_an_effect_can_cost_its_number_of_spheres(table):
    await rule(table, "daring_cost", "count")
    assert "Daring-Do 5 → 3" in await table.ann.does("daring effect", spheres="Life 3 + Mind 1")


async def test_damage_can_follow_the_chart(table):
    await rule(table, "damage", "chart")
    table.dice.will_show(8)
    assert "2 lethal" in await table.ann.does("machine use", machine="Gun")


async def test_a_button_never_charges_other_than_its_label(table):
    shown = await table.ann.does("machine show", machine="Gun")
    await rule(table, "duplicate_rounding", "down")
    assert "costs 2 MP now" in await table.ann.tap(shown, "Duplicate (3 MP)")
    assert "27 → 25" in await table.ann.does("machine duplicate", machine="Gun")


async def test_invested_points_return_to_the_builder_whoever_scraps(table):
    await rule(table, "machine_pool", "invested")
    await table.gm.slash("gm refresh", what="Machine Pools")
    await table.gm.does("machine give", machine="Gun", target="Casimir")
    scrapped = await table.bob.does("machine scrap", machine="Gun")
    assert "Ottilie: Machine Pool 27 → 36" in scrapped


async def test_a_refresh_fills_all_three_pools_and_scrapping_none(table):
    await table.ann.does("spark roll", pool="Wits", daring=2, willpower=True)
    assert "→" not in await table.ann.does("machine scrap", machine="Gun")
    refreshed = await table.gm.does("gm refresh", what="everything")
    for change in ("Willpower 4 → 5", "Machine Pool 27 → 36", "Daring-Do 3 → 5"):
        assert change in refreshed


async def test_the_gm_asks_for_a_pool_at_a_difficulty(table):
    asked = await table.gm.does("gm ask", roll="Wits + Science", target=8)
    assert "4 dice at difficulty 8" in await table.ann.tap(asked, "Roll")


async def test_only_the_gm_edits_what_the_gm_grants(table):
    await table.ann.fails("character edit", field="spark points", value="99")
    await table.ann.fails("character edit", field="rare talent", value="yes")
    await table.gm.does("character edit", field="spark points", value="9", character="Ottilie")


async def test_the_gm_may_ask_for_a_pool_that_is_not_listed(table):
    asked = await table.gm.does("gm ask", roll="int+sci+1")
    assert "8 dice at difficulty 6" in await table.ann.tap(asked, "Roll")


async def test_a_minor_npc_can_take_a_quick_build(table):
    made = await table.gm.does("spark create", name="Clerk", npc=True, dots="spark 1", quick=True)
    assert "Spark 1" in made
