"""A table's own role stunts."""

import pytest

from bot.games.fudge.actions import RemoveStunt
from rules.refusal import Refusal
from tests.support.table import directly


@pytest.fixture
async def tree(party):
    gm, ann, _bob = party
    await gm.does("gm houserule", rule="fudge.starter_stunts", value="hidden")
    await gm.does("fudge stunt", name="Dash", role="Fast", text="Cross a room in a blink")
    await gm.does("fudge stunt", name="Wall Run", requires="dash")
    return await ann.does("fudge stunt")


async def test_stunts_are_learned_in_order_and_then_rolled(world, tree):
    ann = world.ann
    assert "Dash\n└ Wall Run" in tree
    assert tree.options("Learn") == ["Dash"]
    await ann.fails(
        "fudge roll", approach="Quick", stunt="Dash", because="no stunt that Wren knows"
    )
    learned = await ann.pick(tree, "Learn", "Dash")
    assert (await world.sheet("Wren")).role_stunts == ("Dash",)
    assert not learned.private
    assert (await ann.tap(learned, "Role stunts")).options("Learn") == ["Wall Run"]
    assert "Dash" in await ann.suggestions("fudge roll", "stunt")
    setup = await ann.tap(await ann.does("sheet"), "Quick")
    assert "Cross a room in a blink" in await ann.pick(setup, "Role stunt", "Dash")
    await ann.pick(await ann.tap(await ann.does("fudge stunt"), "Forget"), "Forget", "Dash")
    assert (await world.sheet("Wren")).role_stunts == ()


async def test_a_players_stunt_waits_for_the_gm(world, tree):
    gm, ann, bob = world.gm, world.ann, world.bob
    form = await ann.tap(tree, "Write a stunt")
    asked = await ann.submit(
        form, name="Blur", text="Be\nelsewhere", requires="Wall Run, Dash", effect=""
    )
    await ann.fails("fudge stunt", name="Blur", because="no role stunt here")
    written = await gm.tap(asked, "Approve")
    assert "Be elsewhere\nNeeds Wall Run and Dash" in written
    assert (await ann.tap(written, "Learn it")).refused_because("needs Wall Run and Dash first")
    assert (await bob.tap(written, "Learn it")).refused_because("Only a Fast character")


async def test_rewriting_keeps_what_was_not_given_and_removing_is_the_gms(world, tree):
    gm, ann = world.gm, world.ann
    assert "Needs Dash" in await gm.does("fudge stunt", name="wall run", text="Up and along")
    await gm.fails("fudge stunt", name="Dash", requires="Wall Run", because="need itself")
    await gm.fails("fudge stunt", name="Shrug", text="Ignore a blow", because="which role")
    assert "Dash, Wall Run" in await gm.suggestions("fudge stunt", "requires", "Dash, w")
    assert "Remove" not in (await ann.does("fudge stunt", name="Wall")).labels
    with pytest.raises(Refusal, match="GM can remove"):
        await directly(ann, RemoveStunt(name="Wall Run"))
    dash = await gm.does("fudge stunt", name="Dash")
    assert (await gm.tap(dash, "Remove")).refused_because("leads to Wall Run")
    assert "Up and along" in await gm.does("fudge stunt", name="Wall Run", requires="None")
    assert "Cross" not in await gm.submit(
        await gm.tap(dash, "Rewrite"), text="", requires="", effect=""
    )
    await gm.tap(dash, "Remove")
    assert (await ann.pick(tree, "Learn", "Dash")).refused_because("no stunt called Dash")


async def test_each_table_has_its_own(world, tree):
    elsewhere = world.gm.at(world.new_channel())
    assert "Dash" not in await elsewhere.does("fudge stunt", role="Fast")
