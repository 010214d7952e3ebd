"""Rolls, aid and Fudge points, through the commands."""

import pytest


async def test_a_roll_shows_faces_the_walk_the_outcome_and_its_chances(party, throw):
    _gm, ann, _bob = party
    throw("++-0")
    rolled = await ann.does("fudge roll", approach="clever", stunt="attack")
    assert rolled.text.splitlines() == [
        "Wren rolls Good: partial success",
        "Clever (Fair) · Attack",
        "[+] [+] [−] [0] = +1",
        "Fair → Good",
        "A glancing hit, or you get hit back.",
        "Full 18.5% · partial 43.2% · failure 38.3%",
    ]


async def test_an_edge_strikes_out_the_ignored_die_or_says_that_there_is_none(party, throw):
    _gm, ann, _bob = party
    throw("++-0", "--00")
    rolled = await ann.does("fudge roll", approach="Clever", edge="advantage")
    assert "[+] [+] ~~[−]~~ [0] = +2" in rolled
    assert "Full 33.3% · partial 48.1% · failure 18.5%" in rolled
    rolled = await ann.does("fudge roll", approach="Clever", edge="disadvantage")
    assert "Poor: failure" in rolled
    assert "No plus to ignore" in rolled


async def test_ordinary_dice_and_the_top_of_the_ladder(world, party):
    world.dice.will_show(6, 2, 5, 3)
    rolled = await world.ann.does("fudge roll", approach="Quick", d6=True, edge="advantage")
    assert "d6s: 6 ~~2~~ 5 3" in rolled
    assert "Great → Superb (the ladder ends here)" in rolled


async def test_a_ladder_word_needs_no_sheet(world, throw):
    throw("0000", "+000")
    rolled = await world.ann.does("fudge roll", approach="fair", stunt="Aid")
    assert "rolls Fair: partial success" in rolled
    await world.bob.does("fudge create", name="Hollis", role="Tough")
    again = await world.bob.tap(rolled, "Again")
    assert "rolls Good" in again
    assert "Hollis" not in again
    assert "no Fudge character" in await world.ann.fails("fudge roll", approach="Quick")
    assert "Attack" in await world.ann.suggestions("fudge roll", "stunt")


@pytest.mark.parametrize("typed", ["quick defend", "Quick: Defend", "QUICK, def", "defend quick"])
async def test_approach_and_stunt_typed_together(party, typed):
    assert "Quick (Great) · Defend" in await party[1].does("fudge roll", approach=typed)


async def test_a_stunt_typed_as_the_approach_is_explained(party):
    assert "as in “Quick Attack”" in await party[1].fails("fudge roll", approach="attack")


async def test_a_secret_npc_shows_only_its_result(party, throw):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1, character="Ogre")
    throw("-000")
    rolled = await gm.does("fudge roll", approach="Forceful", stunt="Attack", character="Ogre")
    assert "Ogre rolls Good: partial success" in rolled
    assert not any(secret in rolled for secret in ("Great", "[", "%"))
    [whole] = rolled.also
    assert whole.private
    assert "Forceful (Great) · Attack\n[−] [0] [0] [0]" in whole
    assert rolled.labels == ["Next roll"]
    assert (await ann.tap(rolled, "Next roll")).refused
    assert "Forceful (Great)" not in await ann.does("log")
    assert "points" not in await gm.does("fudge point", character="Ogre")


async def test_aid_waits_applies_once_and_does_not_stack(party, throw):
    gm, ann, bob = party
    throw("0000", "0000", "++-0", "++-0")
    aided = await bob.does("fudge aid", target="wren", approach="Careful")
    assert "you are now exposed" in aided
    assert "Wren has Advantage on their next roll" in aided
    assert "does not stack" in await gm.does(
        "fudge aid", target="Wren", approach="Forceful", character="Ogre"
    )
    assert "aided by Hollis" in await ann.does("sheet")
    rolled = await ann.does("fudge roll", approach="Clever")
    assert "Great: full success" in rolled
    assert "Advantage from Hollis's aid" in rolled
    assert "Good: partial success" in await ann.does("fudge roll", approach="Clever")


async def test_hindrance_cancels_advantage_and_failed_aid_leaves_nothing(party, throw):
    _gm, ann, bob = party
    throw("----", "0000", "++-0")
    await bob.does("fudge aid", target="Wren", approach="Careful")
    assert "aided" not in await ann.does("sheet")
    await bob.does("fudge aid", target="Wren", approach="Forceful", hinder=True)
    rolled = await ann.does("fudge roll", approach="Clever", edge="advantage")
    assert "Good: partial success" in rolled
    assert "cancel" in rolled
    assert "their own roll" in await ann.fails("fudge aid", target="Wren", approach="Quick")


async def test_the_aid_stunt_asks_whom(party, throw):
    _gm, ann, _bob = party
    whom = await ann.does("fudge roll", approach="Quick", stunt="Aid")
    assert whom.options("Choose whom") == ["Hollis", "Ogre"]
    throw("0000")
    whom = await ann.tap(whom, "Hinder instead")
    assert "Ogre has Disadvantage" in await ann.pick(whom, "Choose whom", "Ogre")


async def test_aid_set_up_as_hidden_stays_hidden_with_nobody_to_aim_at(world):
    made = await world.ann.does("fudge create", name="Wren", role="Fast")
    setup = await world.ann.tap(await world.ann.tap(made, "Quick"), "Hidden")
    rolled = await world.ann.tap(await world.ann.tap(setup, "Aid"), "Roll")
    assert "Quick (Great) · Aid" in rolled
    assert rolled.private


async def test_undoing_a_roll_gives_its_aid_back(party, throw):
    gm, ann, bob = party
    throw("0000")
    await bob.does("fudge aid", target="Wren", approach="Careful")
    await ann.does("fudge roll", approach="Quick")
    await gm.does("undo")
    assert "aided by Hollis" in await ann.does("sheet")


async def test_only_the_gm_grants_points_and_within_bounds(party):
    gm, ann, _bob = party
    await ann.fails("fudge point", grant=1)
    await ann.fails("fudge point", grant=1, character="Wren")
    granted = await gm.does("fudge point", grant=2)
    assert "Wren: Fudge points 0 → 2\nHollis: Fudge points 0 → 2" in granted
    assert "Ogre" not in granted
    for amount in (-3, 0, 98):
        await gm.fails("fudge point", grant=amount)
    assert "no roll to shift" in await ann.fails("fudge point")
    assert "Fudge points 2 → 1" in await ann.does("fudge point", reason="A rope is at hand")


async def test_a_point_shifts_the_last_roll_once(party, throw):
    gm, ann, bob = party
    throw("+000", "+000", "0000")
    await ann.does("fudge roll", approach="Clever")
    assert "no Fudge points" in await ann.fails("fudge point")
    await gm.does("fudge point", grant=3)
    rolled = await ann.does("fudge roll", approach="Clever", stunt="Defend")
    assert (await bob.tap(rolled, "Fudge point")).refused
    shifted = await ann.tap(rolled, "Fudge point: full success")
    assert "Great: full success" in shifted
    assert "Nothing gets through" in shifted
    assert "Fudge points 3 → 2" in shifted
    assert "only one" in await ann.fails("fudge point")
    await ann.does("undo")
    assert "Fudge points 3 → 2" in await ann.does("fudge point")


async def test_an_old_button_never_shifts_a_newer_roll(party, throw):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1)
    throw("-000", "0000")
    old = await ann.does("fudge roll", approach="Clever")
    new = await ann.does("fudge roll", approach="Clever")
    assert new.labels == ["Next roll"]  # Fair to Good would change nothing
    assert "no longer Wren's last roll" in await ann.tap(old, "Fudge point")


async def test_a_point_that_rescues_an_aid_roll_delivers_the_aid(party, throw):
    gm, ann, bob = party
    await gm.does("fudge point", grant=1)
    throw("-000")
    await bob.does("fudge aid", target="Wren", approach="Clever")
    assert "Wren has Advantage" in await bob.does("fudge point")
    assert "aided by Hollis" in await ann.does("sheet")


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
    assert "no roll to shift" in await ann.fails("fudge point")


async def test_a_point_shows_a_private_threads_roll_only_to_those_who_saw_it(world, party, throw):
    gm, ann, _bob = party
    thread = await world.new_thread(private=True)
    await world.bot.http.add_user_to_thread(thread.id, ann.id)
    aside = ann.at(thread)
    await gm.does("fudge point", grant=3)
    for hidden, spender, private in (False, aside, False), (True, aside, True), (False, ann, True):
        throw("0000")
        await aside.does("fudge roll", approach="Clever", hidden=hidden)
        assert (await spender.does("fudge point")).private == private
