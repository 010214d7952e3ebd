"""What conditions and items do to an agent's rolls, and what cannot be gained by a side door."""

import pytest

from tests.support.agents import agent, encounter, goons
from tests.support.table import attached


@pytest.fixture(autouse=True)
async def wren(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await goons(world.gm)
    await world.gm.does("character reveal", character="Goon")


async def give(world, name, to="Wren", **options):
    await world.gm.does("item add", name=name, character=to, **options)


async def afflict(world, name, modifier, to="Wren", **options):
    await world.gm.does("condition", name=name, modifier=modifier, character=to, **options)


async def test_a_weapon_and_armor_are_named_and_counted(world):
    await give(world, "Flamer", damage="2d4+1 fire")
    await give(world, "Ballistic vest", to="Goon")
    world.dice.will_show(14, 1, 2)
    hit = await world.ann.does("agent attack", target="Goon")
    for words in ("Flamer", "4 fire damage", "AC 5 [14] with Ballistic vest", "35.0%"):
        assert words in hit
    assert (await world.sheet("Goon")).hp == 2
    world.dice.will_show(14, 2)
    await world.ann.does("agent attack", target="Goon", weapon="light")
    assert (await world.sheet("Goon")).hp == 1


async def test_gear_adds_to_what_is_equipped(world):
    await give(world, "Shield")
    await give(world, "Knife")
    geared = await world.ann.does("agent gear", armor=4, weapon="heavy")
    assert "AC 4 [15]" in geared
    assert "Knife is equipped" in geared
    assert "AC 4 [15]" in await encounter(world.gm)


async def test_a_condition_on_every_roll_touches_each_d20_but_not_damage_or_ac(world):
    await afflict(world, "Poisoned", "-2")
    world.dice.will_show(12, 3)
    assert "Poisoned −2 = 10" in await world.ann.does("agent attack", target="Goon")
    assert (await world.sheet("Goon")).hp == 3
    assert "25.0%" in await world.ann.does("agent save")
    assert "AC 9 [10]" in await world.ann.does("sheet")


async def test_a_condition_on_one_thing_touches_that_alone(world):
    await afflict(world, "Blinded", "disadvantage", applies_to="Dexterity")
    await afflict(world, "Enraged", "2", applies_to="damage")
    await afflict(world, "In cover", "advantage", to="Goon", applies_to="AC")
    assert "Blinded" not in await world.ann.does("agent save")
    assert "Blinded" in await world.ann.does("agent check", attribute="Dexterity")
    world.dice.will_show(19, 11)
    missed = await world.ann.does("agent attack", target="Goon", missile=True)
    assert "20.3%" in missed
    world.dice.will_show(12, 1)
    await world.ann.does("agent attack", target="Goon")
    assert (await world.sheet("Goon")).hp == 3


async def test_a_foes_sheet_cannot_be_a_players(world):
    file = ("goon.json", attached(world, await world.gm.does("character export", character="Goon")))
    await world.bob.fails("character import", file=file, because="import an NPC")


async def test_an_owner_cannot_lower_a_level_to_roll_its_hit_points_again(world):
    await world.gm.does("agent xp", amount=1500)
    world.dice.will_show(1, 1)
    await world.ann.does("agent levelup")
    await world.ann.slash("character edit", field="level", value="1")
    assert (await world.sheet("Wren")).level == 2


async def test_xp_from_a_table_of_ones_own_waits_for_the_gm_at_home(world):
    cy = world.member("cy", manage_channels=True)
    await world.gm.does("gm add", member=world.gm)
    await agent(cy, "Rook", "Trained", "Law")
    away = cy.at(world.new_channel())
    await away.does("character use", character="Rook")
    await away.does("agent xp", amount=9000, character="Rook")
    asked = await cy.does("character use", character="Rook")
    assert "9,000" in asked
    assert (await world.character("Rook")).table_id != world.channel.id
    await world.gm.tap(asked, "Approve")
    assert (await world.character("Rook")).table_id == world.channel.id
