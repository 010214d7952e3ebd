"""Contests, checks and the ladder, through the commands."""

import pytest

ARM_WRESTLE = {"level": "Superb", "against_level": "Terrible", "against_scale": "Good"}
HOPELESS = ARM_WRESTLE | {"scale": "Mediocre", "against_scale": "Great"}


async def test_a_contest_across_scales_needs_no_sheet(world, throw, snapshot):
    throw("+000", "-000", "+000", "0000")
    rolled = await world.ann.does("scale contest", **ARM_WRESTLE)
    snapshot(rolled)
    assert "ties with Opponent" in await world.ann.tap(rolled, "Again")


async def test_a_shared_scale_is_hidden_and_nothing_is_clamped(world, throw):
    for scales in ({}, {"scale": "Good", "against_scale": "good"}):
        throw("++00", "0000")
        rolled = await world.ann.does(
            "scale contest", level="Great", against_level="Good", **scales
        )
        assert "by 3" in rolled
        assert "Superb+1" in rolled
        assert "scale" not in rolled.text.lower()


async def test_a_gap_that_no_roll_can_close_flags_only_a_plus_four(world, throw):
    throw("++++", "----", "+++0", "++++")
    rolled = await world.ann.does("scale contest", **HOPELESS)
    assert "Challenger loses to Opponent by 7" in rolled
    assert "No roll can close this gap" in rolled
    assert "GM: Challenger rolled a natural +4" in rolled
    assert "natural" not in await world.ann.does("scale contest", **HOPELESS)


async def test_the_hopeless_underdogs_point_is_flagged_and_the_result_stands(world, party, throw):
    gm, ann, _bob = party
    await gm.does("fudge point", grant=1)
    throw("0000", "0000")
    rolled = await ann.does("scale contest", **HOPELESS, character="Wren")
    warned = await ann.tap(rolled, "Fudge point")
    assert "The result would stand" in warned
    spent = await ann.tap(warned, "Spend it anyway")
    assert "Wren loses to their opponent by 15" in spent
    assert "GM: Wren spent a Fudge point" in spent
    assert (await world.sheet("Wren")).fudge_points == 0


async def test_a_check_must_reach_its_difficulty(world, throw):
    throw("+000", "0000", "++++")
    lift = {"level": "Superb", "difficulty": "Terrible", "difficulty_scale": "Good"}
    rolled = await world.ann.does("scale check", **lift)
    assert "succeeds exactly" in rolled
    assert "Chance of success: 38.3%" in rolled
    assert "fails by 1" in await world.ann.tap(rolled, "Again")
    assert "Chance of success: 38.3%" in await world.bob.tap(rolled, "Ladder")
    rolled = await world.ann.does("scale check", **lift | {"level": "Mediocre"})
    assert "No roll can close" in rolled
    assert "natural +4" in rolled


async def test_results_run_past_the_49_steps(world, throw):
    throw("++00")
    rolled = await world.ann.does("scale check", level="Superb", scale="Superb", difficulty="Fair")
    assert "Superb+2 level, Superb scale" in rolled


async def test_a_secret_npc_stands_in_and_only_its_total_is_public(party, throw):
    gm, ann, _bob = party
    throw("0000", "-000")
    rolled = await ann.does(
        "scale contest", level="Quick", against_level="Forceful", opponent="ogre"
    )
    assert "Wren loses to Ogre by 6" in rolled
    assert "Ogre\nResult: Good level, Good scale" in rolled
    assert not any(secret in rolled for secret in ("%", "starts", "[−]"))
    assert not rolled.also
    await ann.fails("scale ladder", opponent="Ogre", because="secret")
    await ann.fails("scale contest", level="Ogre", against_level="Fair", because="Only the GM")
    assert (await gm.does("scale ladder", level="Ogre")).private
    rolled = await gm.does("scale contest", level="Poor", character="Ogre", against_level="Wren")
    assert "Poor" not in str(rolled.controls)
    [whole] = rolled.also
    assert whole.private
    assert "Ogre\nFrom Poor level, Good scale" in whole


@pytest.mark.parametrize(
    ("terms", "stated"),
    [
        ({"against_level": "Terrible", "opponent": "Ogre"}, "Ogre: Terrible"),
        ({"against_level": "Ogre", "against_scale": "Poor"}, "Ogre: Quick, Poor scale"),
        ({"against_level": "Ogre", "against_edge": "disadvantage"}, "Ogre: Quick, Disadvantage"),
    ],
)
async def test_a_player_weakens_a_secret_npc_only_with_the_gms_leave(party, terms, stated):
    gm, ann, _bob = party
    await ann.fails("scale contest", level="Quick", **terms, hidden=True, because="The GM must")
    asked = await ann.does("scale contest", level="Quick", **terms)
    assert f"Wren: Quick\n{stated}\nWaiting for the GM" in asked
    assert (await ann.tap(asked, "Approve")).refused_because("Only the GM")
    rolled = await gm.tap(asked, "Approve")
    assert "Ogre\nResult" in rolled.text.replace(" · Quick", "")
    assert all(more.private for more in rolled.also)


async def test_a_challenge_states_both_edges(party):
    edges = {"edge": "advantage", "against_edge": "disadvantage"}
    asked = await party[1].does("scale contest", level="Quick", against_level="Hollis", **edges)
    assert "Wren: Quick, Advantage\nHollis: Quick, Disadvantage" in asked


async def test_hindrance_applies_to_the_opponents_roll_and_is_then_gone(world, party, throw):
    _gm, ann, bob = party
    throw("0000", "0000", "+000")
    await bob.does("fudge aid", target="Ogre", approach="Forceful", hinder=True)
    assert "beats Ogre by 1" in await ann.does("scale contest", level="Quick", against_level="Ogre")
    assert (await world.sheet("Ogre")).hindered_by is None


async def test_another_player_accepts_a_challenge_and_each_side_may_spend_a_point(party, throw):
    gm, ann, bob = party
    await gm.does("fudge point", grant=1)
    await ann.fails(
        "scale contest", level="Quick", against_level="Hollis", hidden=True, because="be hidden"
    )
    asked = await ann.does(
        "scale contest", level="Quick", against_level="Forceful", opponent="Hollis"
    )
    assert "Wren challenges Hollis" in asked
    throw("0000", "0000")
    rolled = await bob.tap(asked, "Accept")
    assert "Wren ties with Hollis" in rolled
    shifted = await ann.tap(rolled, "Fudge point for Wren")
    assert "Wren beats Hollis by 1" in shifted
    assert "Hollis ties with Wren" in await bob.tap(shifted, "Fudge point for Hollis")
    await ann.fails("fudge point", because="only one")


async def test_sides_that_are_unclear_are_refused(world, party):
    gm, ann, _bob = party
    await gm.does("fudge create", name="Greta", npc=True)
    await gm.does("fudge roll", approach="Fair", character="Greta")
    reasons = {
        "gre": "a level or a character",
        "Terible": "Did you mean Terrible",
        "Quick": "whose Quick",
        "Wren": "both sides",
    }
    for typed, reason in reasons.items():
        await ann.fails("scale contest", level="Fair", against_level=typed, because=reason)


async def test_the_ladder_marks_both_sides(world):
    shown = await world.ann.does("scale ladder", **ARM_WRESTLE)
    assert "🔶▫️▫️▫️▫️▫️▫️ Good scale\n▫️▫️▫️▫️▫️▫️🔵 Fair scale" in shown
    assert "Win 26.1%" in shown
    assert (await world.ann.does("scale ladder")).text.count("▫️") == 49
    level = await world.ann.does("scale ladder", level="Fair", against_level="Fair")
    assert "▫️▫️▫️⭐▫️▫️▫️ Fair scale" in level


async def test_size_does_not_help_an_ogre_to_sneak(party, throw, last_roll):
    throw("0000", "0000")
    sides = {"level": "Quick", "against_level": "Sneaky", "opponent": "Ogre"}
    rolled = await party[1].does("scale contest", **sides)
    last = await last_roll("Wren")
    assert (last.total, last.against) == (2, -1)
    assert "scale" not in rolled


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("scale contest", ARM_WRESTLE),
        ("scale contest", HOPELESS),
        ("scale check", {"level": "Good", "scale": "Great", "difficulty": "Fair"}),
    ],
)
async def test_a_roll_typed_with_levels_and_scales_is_nobodys(world, party, throw, command, typed):
    _gm, ann, bob = party
    throw("0000")
    await bob.does("fudge aid", target="Wren", approach="Careful")
    before = await world.sheet("Wren")
    assert "Wren" not in await ann.does(command, **typed)
    assert await world.sheet("Wren") == before


async def test_a_secret_npcs_rating_is_told_by_nothing_but_its_total(world, party, throw):
    """Wren can beat a Mediocre ogre, and has no hope against a Great one."""
    gm, ann, _bob = party
    await gm.does("fudge point", grant=2)
    seen = []
    for forceful, faces in ("Mediocre", "+++0"), ("Great", "0000"):
        await gm.does("character edit", character="Ogre", field="forceful", value=forceful)
        throw("++++", faces)
        rolled = await ann.does("scale contest", level="Forceful", against_level="Ogre")
        last = (await world.sheet("Wren")).last_roll
        seen.append((rolled.text, rolled.labels, last, (await ann.does("fudge point")).text))
    assert seen[0] == seen[1]
