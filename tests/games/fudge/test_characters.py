"""Making Fudge characters, and rolling from the sheet."""

from bot.games.fudge.game import GAME
from rules.fudge.sheet import LastStunt, Sheet


async def test_chosen_approaches_are_kept_and_the_rest_are_fair(world):
    picks = {"great": "sneaky", "good": " CLEVER", "mediocre": "force"}
    await world.ann.does("fudge create", name="Wren", role="fast", **picks)
    sheet = await world.ann.does("sheet")
    assert "Fast · 0 Fudge points" in sheet
    assert "Great: Sneaky\nGood: Clever\nFair: Careful, Flashy, Quick\nMediocre: Forceful" in sheet


async def test_a_role_alone_gives_a_build_that_can_be_rearranged_in_public(world):
    made = await world.ann.does("fudge create", name="Wren", role="Fast")
    assert "Great: Quick" in made
    assert (await world.bob.tap(made, "Rearrange")).refused
    traded = await world.ann.pick(await world.ann.tap(made, "Rearrange"), "Great", "Clever")
    assert "Clever Fair → Great · Quick Great → Fair" in traded.also[0]
    assert not traded.also[0].private


async def test_approaches_that_were_left_out_are_named(world):
    made = await world.ann.does("fudge create", name="Wren", role="Fast", great="Clever")
    assert "Picked for you: Forceful and Quick" in made


async def test_a_name_alone_waits_for_a_role_through_a_restart(world):
    made = await world.ann.does("fudge create", name="Wren")
    assert "needs a role" in await world.ann.fails("fudge roll", approach="Quick")
    await world.restart()
    assert "Great: Clever" in await world.ann.pick(made, "Choose a role", "Smart")
    await world.ann.does("fudge roll", approach="Quick")


async def test_slips_are_refused_and_make_nothing(world):
    create = world.ann.fails
    assert "Did you mean Charismatic" in await create("fudge create", name="W", role="charsmatic")
    assert "Flashy or Forceful" in await create("fudge create", name="W", great="f")
    assert "both" in await create("fudge create", name="W", great="Quick", good="quick")
    assert "GM" in await create("fudge create", name="W", npc=True)
    await world.ann.fails("sheet")


async def test_the_sheet_rolls_an_approach_and_a_stunt_by_tapping(world, party, throw):
    _gm, ann, bob = party
    sheet = await ann.does("sheet")
    assert (await bob.tap(sheet, "Quick")).refused
    setup = await ann.tap(sheet, "Quick")
    assert setup.private
    assert "Full 61.7%" in setup
    setup = await ann.tap(await ann.pick(setup, "Approach", "Clever"), "Advantage")
    assert "Full 33.3%" in setup
    throw("++-0")
    rolled = await ann.tap(setup, "Investigate")
    assert not rolled.private
    assert "Wren rolls Great: full success\nClever (Fair) · Investigate" in rolled


async def test_a_roll_set_up_as_hidden_is_hidden_and_so_is_the_next(world, party):
    _gm, ann, _bob = party
    setup = await ann.tap(await ann.tap(await ann.does("sheet"), "Quick"), "Hidden")
    rolled = await ann.tap(setup, "Focus")
    assert rolled.private
    assert "✓ Hidden" in (await ann.tap(rolled, "Next roll")).labels
    assert "Reveal" in rolled.labels


async def test_the_roster_shows_points_and_waiting_aid(world, party, throw):
    gm, _ann, bob = party
    await gm.does("roster pin")
    await gm.does("fudge point", grant=2, character="Wren")
    throw("++00")
    await bob.does("fudge aid", target="Wren", approach="Careful")
    assert "Fast · 2 Fudge points · aided" in world.pins()[0]


def test_an_export_leaves_behind_what_belongs_to_the_table():
    kept = Sheet(quick="Great", fudge_points=2, role_stunts=["Dash"])
    assert GAME.portable(kept.but(aided_by="Hollis", last_roll=LastStunt(result="Good"))) == kept
