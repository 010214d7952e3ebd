"""A table's own role stunts."""

import pytest


@pytest.fixture
async def tree(party):
    gm, ann, _bob = party
    await gm.does("fudge stunt", name="Dash", role="Fast", text="Cross a room in a blink")
    await gm.does("fudge stunt", name="Wall Run", requires="dash")
    return await ann.does("fudge stunt")


async def test_stunts_are_learned_in_order_and_then_rolled(world, tree):
    ann = world.ann
    assert "Dash\n└ Wall Run" in tree
    assert tree.options("Learn") == ["Dash"]
    await ann.fails("fudge roll", approach="Quick", stunt="Dash")
    learned = await ann.pick(tree, "Learn", "Dash")
    assert "Wren learns Dash" in learned
    assert not learned.private
    assert (await ann.tap(learned, "Role stunts")).options("Learn") == ["Wall Run"]
    assert "Dash" in await ann.suggestions("fudge roll", "stunt")
    setup = await ann.tap(await ann.does("sheet"), "Quick")
    assert "Cross a room in a blink" in await ann.pick(setup, "Role stunt", "Dash")
    await ann.pick(await ann.does("fudge stunt"), "Forget", "Dash")
    assert "Dash" not in await ann.does("sheet")


async def test_a_players_stunt_waits_for_the_gm(world, tree):
    gm, ann, bob = world.gm, world.ann, world.bob
    form = await ann.tap(tree, "Write a stunt")
    asked = await ann.submit(form, name="Blur", text="Be\nelsewhere", requires="Wall Run, Dash")
    await ann.fails("fudge stunt", name="Blur")
    written = await gm.tap(asked, "Approve")
    assert "Be elsewhere\nNeeds Wall Run and Dash" in written
    assert "needs Wall Run and Dash first" in await ann.tap(written, "Learn it")
    assert "Only a Fast character" in await bob.tap(written, "Learn it")


async def test_rewriting_keeps_what_was_not_given_and_removing_is_the_gms(world, tree):
    gm, ann = world.gm, world.ann
    assert "Needs Dash" in await gm.does("fudge stunt", name="wall run", text="Up and along")
    assert "itself" in await gm.fails("fudge stunt", name="Dash", requires="Wall Run")
    assert "which role" in await gm.fails("fudge stunt", name="Shrug", text="Ignore a blow")
    assert "Dash, Wall Run" in await gm.suggestions("fudge stunt", "requires", "Dash, w")
    assert (await ann.tap(await ann.does("fudge stunt", name="Wall"), "Remove")).refused
    dash = await gm.does("fudge stunt", name="Dash")
    assert "leads to Wall Run" in await gm.tap(dash, "Remove")
    assert "Up and along" in await gm.does("fudge stunt", name="Wall Run", requires="None")
    assert "Cross" not in await gm.submit(await gm.tap(dash, "Rewrite"), text="", requires="")
    await gm.tap(dash, "Remove")
    assert "no stunt called Dash" in await ann.pick(tree, "Learn", "Dash")


async def test_each_table_has_its_own(world, tree):
    elsewhere = world.gm.at(world.new_channel())
    assert "None yet" in await elsewhere.does("fudge stunt", role="Fast")
