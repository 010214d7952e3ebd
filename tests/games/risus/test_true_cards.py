"""Cards that wait, or that show what their own controls change."""

import pytest

from tests.support.risus import rounds_fought, team_of


async def test_an_attack_loses_its_buttons_however_it_is_answered(table):
    waiting = await table.gm.does("fight attack", target="Vesna")
    assert "Waiting for" in waiting
    await table.ann.does("fight defend", cliche="Fence")
    assert "Waiting for" not in waiting
    assert not waiting.labels


async def test_one_attack_being_answered_leaves_another_open(table):
    await table.gm.does("risus npc", name="Cur", cliches="Dog (2)")
    first = await table.gm.does("fight attack", character="Porter", target="Vesna")
    second = await table.gm.does("fight attack", character="Cur", target="Brannock")
    await table.ann.tap(first, "Fence")
    assert not first.labels
    assert "Brawler (3)" in second.labels


async def test_the_same_challenge_twice_is_one_challenge(table):
    first = await table.ann.does("risus contest", cliche="Fence", opponent="Brannock")
    second = await table.ann.does("risus contest", cliche="Cab", opponent="Brannock")
    assert not first.labels
    assert "Brannock to answer Vesna's challenge" in await table.bob.does("roster show")
    assert "Cab Driver" in await table.bob.tap(second, "Poet")
    assert not second.labels


async def test_the_blood_card_follows_its_own_buttons(table):
    shown = await table.ann.does("blood show")
    await table.ann.tap(shown, "Boost")
    assert "2/4 · boost held" in shown


async def test_a_helper_can_attack_again_for_the_team(table):
    await table.ann.tap(await table.bob.does("fight team"), "Join the team")
    assert await team_of(table, "Brannock") == ["Vesna", "Brannock"]
    table.dice.will_show(*[6] * 7, 1, 1, 1)
    won = await table.bob.does("fight attack", target="Porter")
    table.dice.will_show(*[6] * 7, 1, 1)
    await table.bob.tap(won, "Attack again")
    assert await rounds_fought(table) == 2


async def test_the_table_is_told_when_a_removal_ends_the_fight(table):
    await table.ann.does("fight start", foe="Porter")
    [told] = (await table.gm.does("character retire", character="Porter")).also
    assert "Vesna wins the fight" in told


async def test_the_table_is_told_when_a_hidden_attack_ends_the_fight(table):
    await table.gm.does("risus npc", name="Rat", cliches="Rat (1)")
    await table.gm.does("fight start", foe="Rat")
    table.dice.will_show(6, 6, 6, 1)
    await table.ann.does("fight attack", target="Rat", cliche="Fence", hidden=True)
    news = table.history()[-1]
    assert news.text.startswith("Rat is defeated\nVesna wins the fight.")
    assert "18" not in news
    assert not news.labels  # nobody in the party has dice to restore


async def test_the_table_is_told_when_an_npc_pumps_itself_out_in_a_hidden_roll(table):
    await table.gm.does("fight start", foe="Porter")
    await table.ann.does("fight join")
    rolled = await table.gm.does(
        "risus roll", character="Porter", cliche="Bird", pump=2, hidden=True
    )
    assert rolled.private
    assert table.history()[-1].text.startswith("Porter is defeated")
    assert "Birdwatcher" not in table.history()[-1]


async def test_erasure_takes_a_cliche_from_a_round_that_the_other_player_rolled(table):
    asked = await table.bob.does("fight attack", target="Vesna", cliche="Poet")
    await table.ann.tap(asked, "Accept")
    assert "Accepted by" in asked
    await table.ann.does("fight defend", cliche="Fence")
    await table.bob.tap(await table.bob.does("data forget"), "Erase for good")
    await table.run_timers()
    log = await table.gm.does("log")
    assert "Fence, 3 dice" in log
    assert "Poet" not in log


@pytest.mark.parametrize(("label", "outcome"), [("Approve", "Approved"), ("Decline", "Declined")])
async def test_a_request_that_is_answered_from_todo_says_how(table, label, outcome):
    await table.gm.does("gm add", member=table.gm)
    asked = await table.ann.does("risus roll", cliche="Fence", discipline="Auspex", override=True)
    review = await table.gm.tap(await table.gm.does("todo"), "Answer")
    await table.gm.tap(review, label)
    assert f"{outcome} by <@{table.gm.id}>" in asked
    assert not asked.labels


async def test_a_sheet_does_not_offer_a_cliche_that_has_no_dice(table):
    await table.ann.does("risus roll", cliche="Cook", pump=1)
    assert "Cook" not in (await table.ann.does("sheet")).labels


async def test_a_duel_shows_no_odds_while_vengeance_would_make_them_wrong(table):
    await table.ann.tap(await table.bob.does("fight team", cliche="Poet"), "Join the team")
    table.dice.will_show(*[1] * 6, 6, 6, 6)
    lost = await table.ann.does("fight attack", target="Porter")
    await table.bob.tap(lost, "Volunteer")
    shown = await table.gm.does("fight show")
    assert "vengeance" in shown
    assert "chance to win" not in shown.also[0]
