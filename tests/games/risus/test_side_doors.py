"""Ways around the rules, and around an NPC's secrecy, that must stay shut."""

import pytest

from tests.support.risus import blood, dice_left, fighter, team_of

WIN, LOSE = [6] * 4 + [1] * 3, [1] * 4 + [6] * 3  # for four dice against three


async def fall(table):
    """Vesna is defeated in a fight that Brannock carries on."""
    await table.bob.does("fight start", foe="Porter")
    table.dice.will_show(1, 6, 6, 6)
    await table.ann.does("fight attack", target="Porter", cliche="Cook")
    assert (await fighter(table, "Vesna")).state == "out"


@pytest.mark.parametrize(("dice", "leader"), [(2, "Vesna"), (3, "Vesna"), (4, "Albert")])
async def test_asking_to_lead_tells_nothing_of_a_secret_allys_dice(table, dice, leader):
    await table.gm.does("risus npc", name="Albert", cliches=f"Butler ({dice})")
    await table.ann.does("fight start", foe="Porter")
    await table.gm.does("fight join", character="Albert", side="party")
    asked = await table.ann.does("fight team", ally="Albert", cliche="Fence", lead=True)
    assert "Vesna asks to team up with Albert" in asked
    assert await team_of(table, "Vesna") == ["Vesna"]
    await table.gm.tap(asked, "Approve")
    team = await team_of(table, "Vesna")
    assert (team[0], len(team)) == (leader, 2)
    for member, cliche in ((table.ann, "Fence"), (table.ann, "Cook"), (table.bob, "Brawler")):
        probe = await member.does("fight team", cliche=cliche, lead=True)
        assert "asks to team up with Albert" in probe
        assert await team_of(table, "Vesna") == team


async def test_players_are_not_told_that_a_secret_npc_could_not_afford_its_move(table):
    waiting = await table.gm.does("fight attack", character="Porter", target="Vesna", pump=3)
    await table.gm.does("character edit", character="Porter", field="Doorman dice", value="2")
    result = await table.ann.tap(waiting, "Fence")
    assert "Round 1" in result
    assert "afford" not in result


async def test_a_lower_cliche_cannot_lead_an_open_team(table):
    await table.ann.does("fight team")
    await table.bob.fails("fight team", lead=True, because="Vesna has the highest")


@pytest.mark.parametrize("options", [{}, {"extra": "Diva"}])
async def test_nobody_advances_in_a_fight(table, options):
    table.dice.will_show(*WIN)
    await table.ann.does("fight attack", target="Porter")
    await table.ann.fails("risus advance", **options, because="is in a fight")
    await table.gm.does("fight end")
    table.dice.will_show(2, 2, 2, 2)
    await table.gm.does("risus advance", character="Vesna", **options)
    assert await dice_left(table, "Vesna", "Diva") == 5


async def test_a_gained_die_cannot_start_a_cliche_in_a_fight(table):
    await table.ann.does("risus roll", cliche="Cook")
    table.dice.will_show(2)
    form = await table.ann.tap(await table.ann.does("risus advance"), "New cliché")
    await table.gm.does("fight start", character="Vesna", foe="Porter")
    assert (await table.ann.submit(form, name="Boxer")).refused_because("is in a fight")


async def test_the_defeated_neither_advance_nor_feed_freely_while_the_fight_is_on(table):
    await fall(table)
    await table.ann.fails("risus advance", because="still on")
    assert "asks to feed during the fight" in await table.ann.does("blood feed")
    assert await blood(table) == 3


async def test_a_mortal_is_not_made_a_vampire_in_a_fight(table):
    made = await table.ann.does("risus create", name="Banker", cliches="Ventrue Banker (4)")
    await table.ann.does("fight start", foe="Porter")
    assert (await table.ann.tap(made, "Make them")).refused_because("is in a fight")


async def test_one_with_no_dice_at_all_neither_competes_nor_boosts(table):
    for cliche in ("Brawler", "Poet"):
        await table.bob.does("character edit", field=f"{cliche} dice", value="0")
    reason = "Brannock is defeated"
    await table.bob.fails("risus contest", cliche="none", opponent="Porter", because=reason)
    await table.ann.fails("risus contest", cliche="Cook", opponent="Brannock", because=reason)
    await table.bob.fails("blood spend", use="boost", because=reason)
    await table.bob.does("blood spend", cliche="Poet")
    assert await dice_left(table, "Brannock", "Poet") == 1


@pytest.mark.parametrize(
    ("command", "options"),
    [("fight join", {}), ("fight team", {}), ("fight attack", {"target": "Porter"})],
)
async def test_coming_back_to_a_fight_needs_the_gm(table, command, options):
    await table.bob.does("fight start", foe="Porter")
    table.dice.will_show(*LOSE)
    await table.ann.does("fight attack", target="Porter")
    await table.ann.does("fight leave")
    asked = await table.ann.does(command, **options)
    assert await fighter(table, "Vesna") is None
    await table.gm.tap(asked, "Approve")
    assert await fighter(table, "Vesna")


async def test_the_partys_dice_are_restored_once(table):
    await fall(table)
    ended = await table.gm.does("fight end")
    await table.gm.tap(ended, "restore")
    await table.ann.does("risus roll", cliche="Fence", pump=1)
    table.wait(10)
    assert (await table.gm.tap(ended, "restore")).refused_because("already done")
    assert await dice_left(table, "Vesna", "Fence") == 2
