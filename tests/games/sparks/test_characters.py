"""Making a Spark and spending points."""

import pytest

from rules.sparks.creation import free_dots_left
from tests.support.sparks import spark


async def test_a_quick_build_is_one_tap_and_offers_a_roll(world, snapshot):
    draft = await world.ann.does("spark create", name="Ottilie")
    assert (await world.sheet("Ottilie")).spark_points == 20
    ready = await world.ann.tap(draft, "Quick build")
    sheet = await world.sheet("Ottilie")
    assert (sheet.draft, sheet.spark, sheet.spark_points) == (False, 3, 0)
    snapshot(ready)
    assert "Ottilie rolls" in await world.ann.pick(ready, "Roll at", "Alertness")
    assert "8 dice" in await world.ann.pick(ready, "Roll at", "Intelligence + Science")


async def test_a_draft_can_be_filled_in_as_an_archetype(world):
    draft = await world.ann.does("spark create", name="Ottilie", dots="law 2")
    await world.ann.pick(draft, "archetype", "Swashbuckler")
    sheet = await world.sheet("Ottilie")
    assert (sheet.rating("Melee"), sheet.rating("Law"), sheet.draft) == (5, 2, False)


async def test_dots_are_tapped_typed_and_taken_back_across_a_restart(world):
    card = await world.ann.does("spark create", name="Ottilie")
    card = await world.ann.pick(card, "Attributes", "Wits", "Stamina")
    assert "Wits 1 → 2" in card
    await world.restart()
    form = await world.ann.tap(card, "Type dots")
    card = await world.ann.submit(form, dots="INT 4\nscience: 3; background Sky Yacht 2")
    sheet = await world.sheet("Ottilie")
    assert (sheet.rating("Stamina"), sheet.backgrounds) == (2, {"Sky Yacht": 2})
    assert (sheet.machine_pool, sheet.spark_points) == (36, 20)
    card = await world.ann.tap(card, "More")
    for purchase in ("+1 Spark (5 SP)", "+5 Machine Pool", "+1 Daring-Do"):
        card = await world.ann.tap(card, purchase)
    sheet = await world.sheet("Ottilie")
    assert (sheet.spark_points, sheet.machine_pool, sheet.daring_pool) == (12, 45, 9)
    card = await world.ann.pick(await world.ann.tap(card, "Take back"), "Take back", "Spark 3")
    assert (await world.bob.tap(card, "Done")).refused_because("can play Ottilie")
    await world.ann.tap(card, "Done")
    sheet = await world.sheet("Ottilie")
    assert (sheet.spark_points, sheet.machine_points, sheet.draft) == (17, 41, False)
    assert len([shown for shown in world.history() if not shown.private]) == 1
    assert "41/41" in await world.bob.does("roster show")
    assert "2 dice" in await world.ann.does("spark roll", pool="sky yacht")


async def test_a_typo_in_typed_dots_comes_back_to_be_corrected(world):
    card = await world.ann.does("spark create", name="Ottilie")
    refused = await world.ann.submit(await world.ann.tap(card, "Type dots"), dots="int 4, scince 3")
    assert refused.refused_because("Did you mean Science?")
    form = await world.ann.tap(refused, "Correct it")
    assert "int 4, scince 3" in str(form.form)
    await world.ann.submit(form, dots="int 4, science 3")
    assert (await world.sheet("Ottilie")).machine_pool == 36


async def test_done_warns_of_unplaced_dots_and_offers_to_place_them(world):
    draft = await world.ann.does("spark create", name="Ottilie")
    done = await world.ann.tap(draft, "Done, with 49 unplaced")
    assert "49 free dots still to place" in done
    placed = await world.ann.tap(done, "Place them for me")
    sheet = await world.sheet("Ottilie")
    assert (free_dots_left(sheet), sheet.spark_points) == (0, 20)
    assert "still to place" not in placed


async def test_the_gm_grants_points_which_buy_at_the_same_prices(world):
    await world.ann.does("spark create", name="Ottilie", quick=True)
    await world.bob.does("spark create", name="Casimir", quick=True)
    await world.ann.fails("spark buy", dots="spark 4", because="costs 5 Spark Points")
    await world.ann.fails("spark grant", points=5, because="Only this table's GM")
    await world.ann.fails("spark grant", points=5, character="Ottilie", because="Only this table's")
    await world.gm.fails("spark grant", because="Say how many")
    granted = await world.gm.does("spark grant", points=5)
    assert (await world.sheet("Casimir")).spark_points == 5
    assert "Ottilie has 5" in await world.ann.tap(granted, "Spend")
    await world.ann.does("spark buy", dots="spark +1")
    assert (await world.sheet("Ottilie")).machine_points == 63
    await world.ann.fails("spark buy", dots="spark 3", because="cannot go down")


async def test_a_rating_never_wraps_away_from_its_trait(world):
    assert "Intelligence\N{NO-BREAK SPACE}4" in await world.ann.tap(await spark(world.ann), "Dots")


@pytest.mark.parametrize(
    ("dots", "reason"),
    [
        ("scince 3", "Did you mean Science?"),
        ("wits 6", "from 1 to 5"),
        ("wits", "name and then a number"),
        ("spark 7", "costs 25 Spark Points"),
    ],
)
async def test_bad_dots_make_no_character(world, dots, reason):
    await world.ann.fails("spark create", name="Ottilie", dots=dots, because=reason)
    assert not await world.characters()


async def test_a_minor_npc_can_take_a_quick_build(world):
    await world.gm.does("spark create", name="Clerk", npc=True, dots="spark 1", quick=True)
    assert (await world.sheet("Clerk")).spark == 1


async def test_a_full_pool_shrinks_with_its_trait_but_cannot_be_overfilled(world):
    await spark(world.ann)
    await world.ann.does("character edit", field="intelligence", value="2")
    await world.ann.does("character edit", field="wits", value="1")
    sheet = await world.sheet("Ottilie")
    assert (sheet.machine_points, sheet.daring_do) == (28, 5)
    await world.ann.fails("character edit", field="machine points", value="29", because="over 28")


async def test_foes_have_one_number_and_no_spark_or_pools(world):
    await world.ann.fails("spark foe", name="Goon", dice=5, because="Only this table's GM")
    made = await world.gm.does("spark foe", name="Goon", dice=5, count=2)
    assert made.private
    goon = await world.sheet("Goon 2")
    assert (goon.spark, goon.machine_pool, goon.daring_pool, goon.wounds.left) == (0, 0, 0, 3)
    made = await world.gm.pick(made, "Give a weapon", "Sword")
    await world.gm.pick(made, "Give a weapon", "Pistol")
    assert [item.name for item in (await world.character("Goon 1")).profile.equipped] == ["Pistol"]
    assert "5 dice" in await world.gm.does("sheet", character="Goon 1")
    await world.gm.fails("spark buy", character="Goon 1", because="dice, not dots")
    await world.gm.fails("daring lower", amount=1, character="Goon 1", because="no Daring-Do")


async def test_quick_builds_at_one_table_differ(world):
    names = [f"Spark {number}" for number in range(5)]
    for name in names:
        await world.ann.does("spark create", name=name, quick=True)
    assert len({str((await world.sheet(name)).attributes) for name in names}) == 5
