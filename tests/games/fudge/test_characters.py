"""Making Fudge characters, and rolling from the sheet."""

import pytest

from bot.games.fudge.game import GAME
from rules.fudge import creation
from rules.fudge.sheet import LastStunt, Sheet
from rules.ladder import Level
from tests.support.table import attached


async def test_chosen_approaches_are_kept_and_the_rest_are_fair(world):
    picks = {"great": "sneaky", "good": " CLEVER", "mediocre": "force"}
    await world.ann.does("fudge create", name="Wren", role="fast", **picks)
    made = Sheet(role="Fast", sneaky="Great", clever="Good", forceful="Mediocre")
    assert await world.sheet("Wren") == made


async def test_a_role_alone_gives_a_build_that_can_be_rearranged_in_public(world):
    made = await world.ann.does("fudge create", name="Wren", role="Fast")
    assert (await world.bob.tap(made, "Rearrange")).refused_because("can play Wren")
    arranging = await world.ann.tap(made, "Rearrange")
    traded = await world.ann.pick(arranging, "Great", "Clever")
    sheet = await world.sheet("Wren")
    assert (sheet.clever, sheet.quick) == (Level.GREAT, Level.FAIR)
    assert "Clever Fair → Great · Quick Great → Fair" in traded
    assert not traded.private
    chosen = [each["label"] for each in arranging.control("Great")["options"] if each["default"]]
    assert chosen == ["Great: Clever"]


async def test_rearranging_waits_for_the_gm_once_play_has_begun(world):
    made = await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.ann.does("fudge roll", approach="Quick")
    asked = await world.ann.pick(await world.ann.tap(made, "Rearrange"), "Great", "Clever")
    assert (await world.sheet("Wren")).clever is Level.FAIR
    await world.gm.tap(asked, "Approve")
    assert (await world.sheet("Wren")).clever is Level.GREAT


async def test_a_larger_scale_waits_for_the_gm_and_a_smaller_one_does_not(world):
    await world.bob.does("fudge create", name="Pip", role="Fast", scale="Poor")
    asked = await world.ann.does("fudge create", name="Wren", role="Fast", scale="Superb")
    assert [each.plain_name for each in await world.characters()] == ["Pip"]
    await world.gm.tap(asked, "Approve")
    wren = await world.character("Wren")
    assert (wren.owner, wren.sheet.scale) == (world.ann.id, Level.SUPERB)


@pytest.mark.parametrize(
    ("field", "value"), [("scale", "Good"), ("role stunts", "Slip Aside, Flurry")]
)
async def test_an_edit_is_no_side_door_to_size_or_stunts(world, party, field, value):
    gm, ann, _bob = party
    before = await world.sheet("Wren")
    asked = await ann.does("character edit", field=field, value=value)
    assert await world.sheet("Wren") == before
    await gm.tap(asked, "Approve")
    assert creation.earned(await world.sheet("Wren"))


async def test_an_import_is_no_side_door_to_size(world, party):
    _gm, ann, bob = party
    exported = attached(world, await ann.does("character export"))
    giant = exported.replace(b'"scale": "Fair"', b'"scale": "Great"').replace(b"Wren", b"Giant")
    asked = await bob.does("character import", file=("giant.json", giant))
    assert "Approve" in asked.labels
    assert len(await world.characters()) == 3


async def test_approaches_that_were_left_out_are_named(world):
    made = await world.ann.does("fudge create", name="Wren", role="Fast", great="Clever")
    assert "Picked for you: Forceful and Quick" in made


async def test_a_name_alone_waits_for_a_role_through_a_restart(world):
    made = await world.ann.does("fudge create", name="Wren")
    await world.ann.fails("fudge roll", approach="Quick", because="Choose a role")
    await world.restart()
    await world.ann.pick(made, "Choose a role", "Smart")
    assert (await world.sheet("Wren")).clever is Level.GREAT
    await world.ann.does("fudge roll", approach="Quick")


async def test_an_npc_needs_no_role(world, throw, last_roll):
    await world.gm.does("fudge create", name="Guard", npc=True)
    throw("0000")
    await world.gm.does("fudge roll", approach="Quick", character="Guard")
    assert (await last_roll("Guard")).result is Level.FAIR


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        ({"role": "charsmatic"}, "Did you mean Charismatic"),
        ({"great": "f"}, "Flashy or Forceful"),
        ({"great": "Quick", "good": "quick"}, "cannot be both"),
        ({"npc": True}, "GM can make NPCs"),
    ],
)
async def test_slips_are_refused_and_make_nothing(world, slip, reason):
    await world.ann.fails("fudge create", name="W", **slip, because=reason)
    assert not await world.characters()


async def test_the_sheet_rolls_an_approach_and_a_stunt_by_tapping(party, throw, last_roll):
    _gm, ann, bob = party
    sheet = await ann.does("sheet")
    anothers = await bob.does("sheet", character="Wren")
    assert (await bob.tap(anothers, "Quick")).refused_because("can play Wren")
    setup = await ann.tap(sheet, "Quick")
    assert setup.private
    assert "Full 61.7%" in setup
    setup = await ann.tap(await ann.pick(setup, "Approach", "Clever"), "Advantage")
    assert "Full 33.3%" in setup
    throw("++-0")
    assert not (await ann.tap(setup, "Investigate")).private
    assert await last_roll("Wren") == LastStunt(result="Great", stunt="Investigate")


async def test_a_roll_set_up_as_hidden_is_hidden_and_so_is_the_next(party):
    _gm, ann, _bob = party
    setup = await ann.tap(await ann.tap(await ann.does("sheet"), "Quick"), "Hidden")
    rolled = await ann.tap(setup, "Focus")
    assert rolled.private
    assert "Reveal" in rolled.labels
    setup = await ann.tap(rolled, "Next roll")
    assert setup.control("✓ Hidden")["disabled"]
    assert (await ann.tap(setup, "Focus")).private


async def test_the_roster_puts_first_what_needs_attention(world, party, throw):
    gm, ann, bob = party
    await gm.does("roster pin")
    await gm.does("fudge point", grant=2, character="Wren")
    await ann.does("fudge harm", amount=3)
    throw("++00")
    await bob.does("fudge aid", target="Wren", approach="Careful")
    assert "Hurt · aided\nFast · 2 Fudge points" in world.pins()[0]


async def test_how_a_sheet_reads(world, party, throw, snapshot):
    gm, ann, bob = party
    await gm.does("fudge advance", grant=1)
    await ann.pick(await ann.does("fudge stunt"), "Learn", "Slip Aside")
    await ann.does("fudge harm", amount=3)
    throw("++00")
    await bob.does("fudge aid", target="Wren", approach="Careful")
    snapshot(await ann.does("sheet"), await ann.does("fudge stunt"))


def test_an_export_leaves_behind_what_belongs_to_the_table():
    kept = Sheet(quick="Great", fudge_points=2, role_stunts=["Dash"])
    assert GAME.portable(kept.but(aided_by="#h", last_roll=LastStunt(result="Good"))) == kept
