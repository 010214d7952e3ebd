"""What a machine does when it is used, and how long it takes to build."""

import pytest

from rules.sparks.health import Wounds
from tests.support.sparks import (
    HIT,
    MISS,
    build,
    fire,
    machine,
    machine_points,
    spark,
    untargeted,
    wounds,
)


@pytest.fixture
async def table(world):
    await spark(world.ann)
    await spark(world.bob, "Casimir")
    return world


@pytest.mark.parametrize("effect", ["Life 3 (tool)", "Forces 1"])
async def test_a_tool_only_succeeds(table, effect):
    await build(table.ann, effect=effect)
    table.dice.will_show(HIT)
    used = await table.ann.does("machine use", machine="Rifle", target="Casimir")
    assert "on Casimir: 1 success" in used
    assert "damage" not in used
    assert await wounds(table, "Casimir") == Wounds()


async def test_healing_mends_the_lightest_wounds_of_those_whom_it_can_reach(table):
    ann, on_casimir = table.ann, {"target": "Casimir"}
    await build(ann, "Engine", "Life 3 (healing)")
    await build(ann, "Tonic", "Life 2 (healing)")
    await ann.fails("machine use", machine="Engine", because="no damage to heal", **on_casimir)
    for kind in ("aggravated", "lethal", "bashing"):
        await table.bob.does("spark damage", amount=1, type=kind)
    await ann.fails("machine use", machine="Tonic", because="only its user", **on_casimir)
    table.dice.will_show(HIT, HIT)
    await ann.does("machine use", machine="Engine", **on_casimir)
    assert await wounds(table, "Casimir") == Wounds(aggravated=1)
    await ann.fails("machine use", machine="Engine", because="Prime 2", **on_casimir)
    await ann.does("spark damage", amount=3)
    await ann.does("machine use", machine="Tonic")
    assert (await wounds(table), (await machine(table, "Engine")).used) == (Wounds(lethal=1), 1)


async def test_the_best_shield_counts_and_soaks_lethal_damage(table):
    await build(table.ann, "Screen", "Forces 2 shield", activation=2)
    table.dice.will_show(HIT, HIT, HIT, MISS, HIT, HIT)
    await table.ann.does("machine use", machine="Screen", target="Ottilie")
    await table.ann.does("machine use", machine="Screen", target="Ottilie")
    assert (await table.sheet("Ottilie")).shield == 2
    await table.ann.tap(await table.ann.does("spark damage", amount=3), "Soak with shield")
    assert await wounds(table) == Wounds(lethal=1)


async def test_one_effect_is_used_at_a_time(table):
    await build(table.ann, effect="Forces 3; Mind 2 (weapon); Time 1")
    asked = await table.ann.does("machine use", machine="Rifle")
    assert (asked.private, (await machine(table)).used) == (True, 0)
    table.dice.will_show(HIT, HIT, HIT)
    assert "2 bashing" in await untargeted(
        table.ann, await table.ann.pick(asked, "Use one Effect", "Mind 2")
    )
    [first, *_] = await table.ann.suggestions("machine use", "effect", machine="Rifle")
    assert "4 lethal" in await fire(table.ann, effect=first)
    assert "damage" not in await table.ann.does("machine use", machine="Rifle", effect="time")
    await table.ann.fails("machine use", machine="Rifle", effect="Life", because="no Effect")


async def test_the_holder_sets_a_purpose_and_a_description_for_nothing(table):
    await build(table.ann, effect="Life 3 (tool)")
    shown = await table.ann.does("machine show", machine="Rifle")
    assert (await table.bob.pick(shown, "purpose", "Healing")).refused_because("can play")
    await table.ann.pick(shown, "purpose", "Healing")
    await table.ann.submit(await table.ann.tap(shown, "Describe"), descriptions="It  purrs")
    [effect] = (await machine(table)).design.effects
    assert (effect.purpose, effect.description) == ("healing", "It purrs")
    assert "Life 3 (healing)\nIt purrs" in shown
    assert await machine_points(table) == 27


async def test_once_the_table_keeps_time_building_takes_it_one_project_at_a_time(table):
    ann, gm = table.ann, table.gm
    await gm.does("time", **{"pass": "1h"})
    await build(ann, "Death Ray")
    await ann.does("machine duplicate", machine="Death Ray", name="Spare")
    assert await machine_points(table) == 24
    await ann.fails("machine use", machine="Death Ray", because="still being built")
    await ann.fails("machine give", machine="Spare", target="Casimir", because="still being built")
    await gm.does("time", **{"pass": "2 days"})
    assert "Death Ray: day 3 of 8 · Spare: queued" in await ann.does("roster show")
    assert "finishes Death Ray" in await gm.does("time", **{"pass": "1 week"})
    assert (await machine(table, "Death Ray")).state == "working"
    shown = await ann.does("machine show", machine="Spare")
    assert "day 2 of 7" in shown
    assert (await ann.tap(shown, "finish it now")).refused_because("Only this table's GM")
    await gm.tap(shown, "finish it now")
    assert (await machine(table, "Spare")).state == "working"


async def test_a_copy_and_a_rebuild_take_building_time_alone(table):
    await build(table.ann, haste=1)
    await table.gm.does("time", **{"pass": "1h"})
    await table.bob.does("machine copy", machine="Rifle")
    await table.ann.does("machine damage", machine="Rifle", amount=5)
    await table.ann.does("machine rebuild", machine="Rifle")
    for holder in ("Ottilie", "Casimir"):
        assert (await machine(table, holder=holder)).project.minutes == 24 * 60


async def test_wounds_heal_as_time_passes_and_undo_takes_that_back(table):
    await table.ann.does("spark damage", amount=2, type="bashing")
    await table.ann.does("spark damage", amount=2)
    await table.gm.does("time", **{"pass": "3 days"})
    assert (await wounds(table)).total == (await wounds(table)).lethal == 1
    await table.gm.does("undo")
    assert await wounds(table) == Wounds(bashing=2, lethal=2)


async def test_using_a_machine_again_keeps_its_effect_and_a_target_who_still_stands(world):
    await spark(world.ann)
    await world.gm.does("spark foe", name="Goon", dice=1, health=5)
    await build(world.ann, "Rifle", "Mind 1; Forces 3")
    world.dice.will_show(HIT, MISS, HIT, MISS)
    shot = await world.ann.does("machine use", machine="Rifle", effect="weapon", target="Goon")
    felled = await world.ann.tap(shot, "Use again")
    assert (await wounds(world, "Goon")).incapacitated
    assert "Roll with no target" in (await world.ann.tap(felled, "Use again")).labels


async def test_a_weapon_swings_again_outside_an_encounter_and_names_its_damage_dice(world):
    await spark(world.ann, dots="str 3, melee 2")
    await world.gm.does("spark foe", name="Goon", dice=1, health=2)
    swing = [HIT, HIT, MISS, MISS, HIT, *[MISS] * 5]
    world.dice.will_show(*swing, *swing)
    cut = await world.ann.does("spark attack", target="Goon", using="Sword")
    assert "Strength 3 · Sword +2 · extra successes +1" in cut
    assert not (await world.ann.tap(cut, "Again")).labels
    assert (await wounds(world, "Goon")).lethal == 2


async def test_a_machine_that_cannot_be_aimed_at_says_why(world):
    await spark(world.ann)
    await world.gm.does("spark foe", name="Goon", dice=1)
    await world.gm.does("time", **{"pass": "1h"})
    await build(world.ann)
    await world.gm.fails("spark attack", target="Rifle", character="Goon", because="being built")


async def test_a_slip_in_a_samples_name_is_put_right(world):
    await world.ann.fails("machine design", effect="lightnig gun", because="mean Lightning gun?")
    for typed in ("Forces", "Forses", "a toaster"):
        await world.ann.fails("machine design", effect=typed, because="needs a Sphere and a rank")
