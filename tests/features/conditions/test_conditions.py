import pytest

from rules.conditions import MOST_CONDITIONS, Condition, Duration
from tests.support.table import SECRET_WORD, secret_npc, vampire


async def conditions(world, name="Vesna"):
    return (await world.character(name)).profile.conditions


async def test_a_condition_is_announced_shown_logged_and_undone(world, snapshot):
    await vampire(world.ann)
    options = {"modifier": "−1", "applies_to": "fence", "until": "3 rounds"}
    added = await world.ann.does("condition", name="Broken arm", **options)
    assert not added.private
    lasts = Duration(unit="rounds", left=3)
    assert await conditions(world) == (
        Condition(name="Broken arm", modifier=-1, applies_to="Fence", lasts=lasts),
    )
    snapshot(added)
    assert "Broken arm · −1 to Fence" in await world.bob.does("sheet", character="Vesna")
    assert "Broken arm" in await world.bob.does("roster show")
    assert "Broken arm" in await world.bob.does("log")
    await world.ann.does("undo")
    assert await conditions(world) == ()


async def test_it_touches_only_the_rolls_that_it_applies_to(world):
    await vampire(world.ann)
    await world.ann.does("condition", name="Sprain", modifier="-1", applies_to="Fence")
    assert "2 dice (3 − 1 Sprain)" in await world.ann.does("risus roll", cliche="Fence")
    assert "Sprain" not in await world.ann.does("risus roll", cliche="Cook")


async def test_naming_it_again_changes_only_what_is_given(world):
    await vampire(world.ann)
    await world.ann.does("condition", name="Dazed", modifier="dis")
    await world.ann.fails("condition", name="dazed", because="has that already")
    await world.ann.does("condition", name="DAZED", until="the scene")
    assert await conditions(world) == (
        Condition(name="Dazed", modifier="disadvantage", lasts=Duration(unit="scene")),
    )


async def test_only_the_gm_lifts_or_changes_what_the_gm_added(world):
    await vampire(world.ann)
    await world.ann.does("condition", name="Tipsy")
    cursed = await world.gm.does("condition", name="Cursed", modifier="-2", character="Vesna")
    await world.ann.fails("condition", name="Cursed", remove=True, because="which a GM added")
    await world.ann.fails("condition", name="Cursed", modifier="0", because="which a GM added")
    await world.bob.fails("condition", name="Bald", character="Vesna", because="can play")
    listed = await world.ann.tap(await world.ann.does("sheet"), "Conditions")
    assert listed.options("Lift") == ["Tipsy"]
    assert "Tipsy has ended" in await world.ann.pick(listed, "Lift", "Tipsy")
    assert "Tipsy" not in listed
    assert (await world.ann.tap(cursed, "Lift")).refused_because("which a GM added")
    await world.gm.tap(cursed, "Lift")
    assert await conditions(world) == ()
    assert not cursed.labels


async def test_story_time_runs_a_condition_out_and_undo_brings_it_back(world):
    await vampire(world.ann)
    await world.ann.does("condition", name="Fever", until="for 2 days")
    await world.ann.does("condition", name="Winded", until="scene")
    await world.ann.does("condition", name="Scarred")
    assert "Winded has ended" in await world.gm.does("time", **{"pass": "1 day"})
    assert (await conditions(world))[0].lasts == Duration(unit="minutes", left=24 * 60)
    assert "Fever has ended" in await world.gm.does("time", **{"pass": "1 day"})
    assert [each.name for each in await conditions(world)] == ["Scarred"]
    await world.gm.does("undo")
    assert [each.name for each in await conditions(world)] == ["Fever", "Scarred"]


async def test_outside_a_fight_the_gm_counts_rounds_and_ends_the_scene(world):
    await vampire(world.ann)
    soaked = await world.ann.does("condition", name="Soaked", until="end of the scene")
    stunned = await world.ann.does("condition", name="Stunned", until="2 rounds")
    assert (await world.ann.tap(stunned, "A round passes")).refused_because(
        "GM can say that a round"
    )
    assert "Stunned, 1 round left" in await world.gm.tap(stunned, "A round passes")
    assert "1 round left" in stunned
    world.wait(5)
    assert "Stunned has ended" in await world.gm.tap(stunned, "A round passes")
    assert "Soaked has ended" in await world.gm.tap(soaked, "End the scene")
    world.wait(5)
    assert (await world.gm.tap(soaked, "End the scene")).refused_because("Nobody")


async def test_a_fight_counts_its_own_rounds(world):
    await vampire(world.ann)
    await world.gm.does("risus npc", name="Thug", cliches="Brawler (3)")
    world.dice.will_show(6, 6, 6, 1, 1, 1)
    await world.ann.does("fight attack", target="Thug", cliche="Fence")
    dazed = await world.ann.does("condition", name="Dazed", until="1 round")
    assert dazed.labels == ["Lift"]
    await world.gm.does("condition", name=SECRET_WORD, until="1 round", character="Thug")
    world.dice.will_show(6, 6, 6, 1, 1)
    assert "Dazed has ended" in await world.ann.does("fight attack", target="Thug", cliche="Fence")
    assert await conditions(world) == await conditions(world, "Thug") == ()
    assert not [card for card in world.history(world.ann) if SECRET_WORD in card]


async def test_the_end_of_a_fight_ends_what_lasts_for_it(world):
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.ann.does("fight attack", target="Stranger", cliche="Fence")
    await world.ann.does("condition", name="Cornered", until="fight")
    await world.ann.does("condition", name="Fever", until="1h")
    assert "Cornered has ended" in await world.gm.does("fight end")
    assert [each.name for each in await conditions(world)] == ["Fever"]


async def test_a_secret_npcs_conditions_reach_the_gm_alone(world):
    await secret_npc(world.gm)
    await world.gm.does("condition", name=SECRET_WORD, until="1h", character="Stranger")
    passed = await world.gm.does("time", **{"pass": "2h"})
    assert f"{SECRET_WORD} has ended" in passed.also[0]
    await world.ann.does("log")
    assert not [card for card in world.history(world.ann) if SECRET_WORD in card]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"modifier": "lots"}, "not a modifier"),
        ({"modifier": "11"}, "from −10 to +10"),
        ({"modifier": "1", "applies_to": "Fense"}, "Did you mean Fence"),
        ({"applies_to": "Fence"}, "Give a modifier too"),
        ({"until": "3"}, "3 what?"),
        ({"until": "100 rounds"}, "1 to 99 rounds"),
        ({"until": "-3 days"}, "only goes forward"),
        ({"until": "teatime"}, "or the scene"),
        ({"remove": True}, "no conditions"),
        ({"name": "x" * 61}, "60 characters"),
    ],
)
async def test_a_bad_condition_gets_its_reason(world, options, reason):
    await vampire(world.ann)
    await world.ann.fails("condition", **{"name": "Odd"} | options, because=reason)
    assert await conditions(world) == ()


async def test_conditions_stop_at_their_limit(world):
    await vampire(world.ann)
    for number in range(MOST_CONDITIONS):
        await world.ann.does("condition", name=f"Ailment {number}")
    await world.ann.fails("condition", name="One more", because="20 conditions at most")
    await world.ann.does("condition", name="Ailment 3", modifier="-1")


async def test_the_gm_hears_that_a_players_move_ended_a_secret_npcs_condition(world):
    await vampire(world.ann)
    await world.gm.does("risus npc", name="Porter", cliches="Thug (6)")
    await world.ann.does("fight start", foe="Porter")
    await world.gm.does("condition", name=SECRET_WORD, until="1 round", character="Porter")
    await world.ann.does("fight attack", target="Porter", cliche="Fence")
    assert not (await world.character("Porter")).profile.conditions
    await world.restart()
    rolled = await world.gm.does("risus roll", cliche="Thug", character="Porter")
    assert f"Porter: {SECRET_WORD} has ended" in rolled.also[-1]
    again = await world.gm.does("risus roll", cliche="Thug", character="Porter")
    assert SECRET_WORD not in str([again, again.also, world.history(world.ann)])


@pytest.mark.parametrize("typed", ["Drunk -1", "Drunk (−1)", "Drunk: -1"])
async def test_a_modifier_may_be_typed_with_the_name(world, typed):
    await vampire(world.ann)
    await world.ann.does("condition", name=typed)
    assert await conditions(world) == (Condition(name="Drunk", modifier=-1),)
