"""Fudge points, through the commands."""

import pytest

from rules.ladder import Level


@pytest.fixture
def points(world):
    async def of(name="Wren"):
        return (await world.sheet(name)).fudge_points

    return of


async def test_only_the_gm_grants_points_and_within_bounds(party, points):
    gm, ann, _bob = party
    await ann.fails("fudge point", grant=1, because="GM can grant")
    await ann.fails("fudge point", grant=1, character="Wren", because="GM can grant")
    await gm.does("fudge point", grant=2)
    assert [await points(name) for name in ("Wren", "Hollis", "Ogre")] == [2, 2, 0]
    for amount, reason in (-3, "0 to 99"), (0, "1 or more"), (98, "0 to 99"):
        await gm.fails("fudge point", grant=amount, because=reason)
    await ann.fails("fudge point", because="no roll to shift")
    await ann.does("fudge point", reason="A rope is at hand")
    assert await points() == 1


async def test_a_point_shifts_the_last_roll_once(party, throw, points, last_roll):
    gm, ann, bob = party
    throw("+000", "+000")
    await ann.does("fudge roll", approach="Clever")
    await ann.fails("fudge point", because="no Fudge points")
    await gm.does("fudge point", grant=3)
    rolled = await ann.does("fudge roll", approach="Clever", stunt="Defend")
    assert (await bob.tap(rolled, "Fudge point")).refused_because("can play Wren")
    shifted = await ann.tap(rolled, "Fudge point: full success")
    assert "Nothing gets through" in shifted
    assert ((await last_roll("Wren")).result, await points()) == (Level.GREAT, 2)
    await ann.fails("fudge point", because="only one")
    await ann.does("undo")
    assert await points() == 3
    await ann.does("fudge point")
    assert await points() == 2


async def test_a_point_that_would_change_no_outcome_says_so_first(party, throw, points):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1)
    throw("0000")
    await ann.does("fudge roll", approach="Clever")
    warned = await ann.does("fudge point")
    assert warned.private
    assert "Good: still a partial success" in warned
    assert await points() == 1
    assert not (await ann.tap(warned, "Spend it anyway")).private
    assert await points() == 0


async def test_an_old_button_never_shifts_a_newer_roll(party, throw):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1)
    throw("-000", "0000")
    old = await ann.does("fudge roll", approach="Clever")
    new = await ann.does("fudge roll", approach="Clever")
    assert new.labels == ["Next roll"]  # Fair to Good would change nothing
    assert (await ann.tap(old, "Fudge point")).refused_because("no longer Wren's last roll")


async def test_a_point_that_rescues_an_aid_roll_delivers_the_aid(world, party, throw):
    gm, _ann, bob = party
    await gm.does("fudge point", grant=1)
    throw("-000")
    await bob.does("fudge aid", target="Wren", approach="Clever")
    await bob.does("fudge point")
    assert (await world.sheet("Wren")).aided_by


async def test_a_point_on_a_hidden_roll_shows_the_spend_but_not_the_roll(party, throw):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1)
    throw("+000")
    await ann.does("fudge roll", approach="Clever", hidden=True)
    shifted = await ann.does("fudge point")
    assert shifted.private
    assert "Fudge points 1 → 0" in shifted.also[0]
    assert "Great" not in shifted.also[0]
    assert "Great: full success" in await ann.tap(shifted, "Reveal")


async def test_a_player_cannot_read_the_gms_hidden_roll_by_spending_a_point(party):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1)
    await gm.does("fudge roll", approach="Careful", character="Wren", hidden=True)
    await ann.fails("fudge point", because="no roll to shift")


async def test_a_point_shows_a_private_threads_roll_only_to_those_who_saw_it(world, party, throw):
    gm, ann, _bob = party
    thread = await world.new_thread(private=True)
    await world.bot.http.add_user_to_thread(thread.id, ann.id)
    aside = ann.at(thread)
    await gm.does("fudge point", grant=3)
    for hidden, spender, private in (False, aside, False), (True, aside, True), (False, ann, True):
        throw("+000")
        await aside.does("fudge roll", approach="Clever", hidden=hidden)
        assert (await spender.does("fudge point")).private == private
