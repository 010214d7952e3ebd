import pytest

from bot.games.risus.state import FIGHT
from tests.support.risus import blood, dice_left, fighter, rounds_fought, team_of
from tests.support.table import undo_roll

WIN, LOSE = [6] * 4 + [1] * 3, [1] * 4 + [6] * 3  # for four dice against three


async def attack(table, *faces, **options):
    table.dice.will_show(*faces)
    answer = await table.ann.does("fight attack", **{"target": "Porter"} | options)
    assert not table.dice.queued
    return answer


async def test_one_command_starts_a_fight_and_its_card_keeps_up(table):
    lost = await attack(table, *LOSE)
    [live] = lost.also
    assert "Round 1: Porter beats Vesna, 18 to 4" in lost
    assert "3/4 Faded Opera Diva" in live
    await table.ann.tap(lost, "Heal")
    assert await dice_left(table, "Vesna", "Diva") == 4
    assert await blood(table, "Vesna") == 2
    assert (await table.ann.tap(lost, "Heal")).refused_because("already done")
    assert "Blood ●●○○ 2/4" in live
    await table.bob.tap(live, "Join")
    assert "3/3 Brawler" in live


async def test_an_inappropriate_win_ends_the_fight_and_frees_everyone(table):
    live = await table.ann.does("fight start", foe="Porter")
    won = await attack(table, 6, 6, 6, 1, 1, 1, cliche="Cab", pump=1, inappropriate=True)
    for words in ("Porter loses 3 dice", "Porter is defeated", "Vesna wins the fight"):
        assert words in won
    assert "Vesna wins" in live
    assert not live.labels
    await table.ann.does("blood feed")
    assert await blood(table, "Vesna") == 4
    assert (await table.ann.tap(won, "restore")).refused_because("Only this table's GM")
    await table.gm.tap(won, "restore")
    assert await dice_left(table, "Vesna", "Cab") == 2


async def test_players_never_see_a_secret_npcs_dice_or_odds(table):
    await table.gm.does("roster pin")
    won = await attack(table, 6, 6, 6, 6, 1, 2, 1)
    planning = await table.ann.tap(won, "Other move")
    await table.gm.tap(won, "hits back")
    table.dice.will_show(1, 2, 6, 6, 6, 6)
    await table.gm.does("fight skip")
    shown = await table.gm.does("fight show")
    for card in [planning, *table.history(table.ann)]:
        for secret in ("%", "Doorman", "Birdwatcher", "1 2"):
            assert secret not in card.text + str(card.labels)
    [for_the_gm] = shown.also
    assert for_the_gm.private
    assert "Doorman" in for_the_gm
    assert "chance to win the duel" in for_the_gm


async def test_players_fight_each_other_by_consent_with_exact_odds(table):
    asked = await table.ann.does("fight attack", target="Brannock")
    await table.ann.fails("fight show", because="No fight is on")
    assert (await table.ann.tap(asked, "Accept")).refused_because("can answer that request")
    waiting = await table.bob.tap(asked, "Accept")
    [live] = waiting.also
    table.dice.will_show(*[3] * 8)
    tied = await table.bob.pick(waiting, "Answer with blood", "Brawler")
    assert "tie at 12" in tied
    assert "at 4 dice to 3: 89.5%" in live
    assert "46.0% to win, 8.1% to tie" in tied
    assert await blood(table, "Brannock") == 2
    assert "Brannock attacks Vesna" in await table.bob.tap(tied, "Brannock hits back")


async def test_nothing_is_rolled_or_spent_until_a_steered_npc_has_chosen(table):
    await table.ann.fails("fight steer", because="Only this table's GM")
    await table.gm.does("fight steer")
    await table.ann.fails("fight attack", target="Porter", hidden=True, because="cannot be hidden")
    table.dice.will_show(6, 6, 6, 6, 6, 1, 1)
    waiting = await table.ann.does("fight attack", target="Porter", blood=True)
    assert len(table.dice.queued) == 7
    assert await blood(table) == 3
    await table.bob.fails("fight attack", target="Porter", because="has yet to answer")
    assert (await table.ann.tap(waiting, "GM: answer")).refused_because(
        "Only the GM can play Porter"
    )
    planning = await table.gm.pick(await table.gm.tap(waiting, "GM: answer"), "Cliché", "Bird")
    assert planning.private
    result = await table.gm.tap(planning, "Roll")
    assert not result.private
    assert "30 to 2" in result


async def test_a_move_that_can_no_longer_be_paid_for_is_trimmed_and_says_so(table):
    await table.gm.does("fight steer", character="Porter")
    await table.ann.does("fight attack", target="Porter", blood=True)
    for _ in range(3):
        await table.ann.does("risus roll", cliche="Fence", blood=True)
    result = await table.gm.does("fight defend")
    assert "Faded Opera Diva, 4 dice" in result
    assert "no longer afford" in result


async def test_a_fight_goes_on_after_a_week_and_old_buttons_change_nothing(table):
    first = await attack(table, *LOSE)
    waiting = await table.gm.does("fight attack", target="Vesna")
    assert "Waiting for Vesna to answer Porter" in await table.bob.does("roster show")
    table.wait(7 * 24 * 3600)
    await table.restart()
    table.dice.will_show(1, 1, 1, 6, 6, 6)
    second = await table.ann.tap(waiting, "Fence")
    assert "Round 2: Vesna beats Porter" in second
    table.wait(60)
    for card, label in [(first, "Attack again"), (first, "Heal"), (waiting, "Cook")]:
        assert "That round is over" in await table.ann.tap(card, label)
    await table.ann.tap(second, "Vesna hits back")
    assert await rounds_fought(table) == 3


async def test_another_players_round_does_not_spoil_my_buttons(table):
    mine = await attack(table, *LOSE)
    table.dice.will_show(*[2] * 6)
    await table.bob.does("fight attack", target="Porter")
    await table.ann.tap(mine, "Attack again")
    assert await rounds_fought(table) == 3


async def test_attack_with_blood_warns_once_healing_has_left_only_one(table):
    lost = await attack(table, 1, *LOSE, blood=True)
    await table.ann.tap(lost, "Heal")
    warning = await table.ann.tap(lost, "With blood")
    assert "Nothing is spent yet" in warning
    assert "now in frenzy" in await table.ann.tap(warning, "last Blood Die")


async def test_undo_restores_dice_and_blood(table):
    await attack(table, 1, *LOSE, blood=True)
    await undo_roll(table.gm)
    assert await dice_left(table, "Vesna", "Diva") == 4
    assert await blood(table, "Vesna") == 3
    await table.ann.fails("fight show", because="No fight is on")
    await table.ann.does("blood feed")
    assert await blood(table, "Vesna") == 4


async def test_attacking_the_attacker_answers_them_and_an_attack_can_be_called_off(table):
    waiting = await table.gm.does("fight attack", target="Vesna")
    assert (await table.ann.tap(waiting, "GM: call it off")).refused_because(
        "Only the GM can play Porter"
    )
    assert "called off" in await table.gm.tap(waiting, "GM: call it off")
    await table.gm.does("fight attack", target="Vesna")
    await table.ann.does("fight attack", target="Porter")
    assert await rounds_fought(table) == 1


async def test_a_whole_move_can_be_tapped_together(table):
    await table.gm.does("fight start", foe="Porter")
    planning = await table.bob.tap(await table.bob.does("sheet"), "Attack")
    assert "Brannock attacks Porter?" in planning
    await table.bob.pick(planning, "Cliché", "Poet")
    await table.bob.pick(planning, "Blood, luck", "blood", "Inappropriate")
    await table.bob.tap(planning, "More")
    await table.bob.pick(planning, "Pump", "Pump by 1")
    assert "(inappropriate), 4 dice (2 + 1 pump + blood)" in await table.bob.tap(planning, "Roll")
    table.wait(60)
    assert (await table.bob.tap(planning, "Roll")).refused_because("already done")


async def losing_team(table):
    opened = await table.bob.does("fight team")
    await table.ann.tap(opened, "Join the team")
    assert await team_of(table, "Vesna") == ["Vesna", "Brannock"]
    return await attack(table, 1, 1, 1, 1, 6, 5, 5, 6, 6, 6)


async def test_a_volunteer_earns_the_vengeance_roll(table):
    lost = await losing_team(table)
    assert "Team: 4 + 1 six = 10" in lost
    assert "→" not in lost
    await table.ann.fails("fight attack", target="Porter", because="who takes its hit")
    await table.bob.tap(lost, "Volunteer")
    assert await dice_left(table, "Brannock", "Brawler") == 1
    assert (await table.ann.tap(lost, "Volunteer")).refused_because("round is over")
    assert "8 dice (4, doubled for vengeance)" in await attack(table, *[6] * 8)


async def test_the_leader_assigns_a_hit_and_decides_on_disbanding(table):
    lost = await losing_team(table)
    assert (await table.bob.pick(lost, "who takes", "Vesna")).refused_because("can play Vesna")
    prompt = await table.ann.tap(await table.ann.does("fight show"), "Answer")
    await table.ann.pick(prompt, "who takes", "Brannock")
    assert await dice_left(table, "Brannock", "Brawler") == 2
    await table.ann.tap(await table.bob.does("fight disband"), "Accept")
    assert await dice_left(table, "Vesna", "Diva") == 3
    assert await dice_left(table, "Brannock", "Brawler") == 1


async def test_nobody_is_put_in_a_team_unasked(table):
    asked = await table.ann.does("fight team", ally="Brannock")
    await table.ann.fails("fight show", because="No fight is on")
    await table.bob.tap(asked, "Accept")
    assert await team_of(table, "Vesna") == ["Vesna", "Brannock"]
    await table.bob.does("fight leave")
    assert await dice_left(table, "Brannock", "Brawler") == 0


async def test_an_npc_team_takes_its_own_hits(table):
    await table.gm.does("risus npc", name="Cur", cliches="Dog (1)")
    await table.gm.does("fight team", character="Cur", ally="Porter")
    won = await attack(table, *WIN, 1, target="Cur")
    assert "beats Porter's team, 24 to 3" in won
    assert await dice_left(table, "Porter", "Doorman") == 2


@pytest.mark.parametrize("who", ["Vesna", "Brannock"])
async def test_removing_a_member_leaves_the_exchange_and_the_hit_to_the_rest(table, who):
    await table.ann.tap(await table.bob.does("fight team"), "Join the team")
    await table.gm.does("fight attack", target="Vesna")
    await table.ann.fails("fight remove", character=who, because="Only this table's GM")
    await table.gm.does("fight remove", character=who)
    result = await table.gm.does("fight skip")
    assert await rounds_fought(table) == 1
    assert who not in result


async def test_removing_the_only_defender_calls_the_attack_off(table):
    waiting = await table.gm.does("fight attack", target="Vesna")
    await table.bob.does("fight join")
    assert "called off" in await table.gm.does("fight remove", character="Vesna")
    assert (await table.ann.tap(waiting, "Fence")).refused_because("not in that fight")
    await table.ann.does("blood feed")
    assert await blood(table, "Vesna") == 4
    await table.bob.does("fight attack", target="Porter")
    assert await rounds_fought(table) == 1


async def test_only_the_gm_ends_a_contested_fight_and_any_number_of_sides_may_form(table):
    await table.ann.does("fight start", foe="Porter")
    await table.ann.fails("fight start", because="is on here already")
    await table.bob.does("fight join", side="Anarchs")
    assert (await fighter(table, "Brannock")).side == "Anarchs"
    assert "wins" not in await attack(table, *WIN, inappropriate=True)
    await table.ann.fails("fight end", because="Only this table's GM")
    assert "Vesna and Brannock win" in await table.bob.does("fight join", side="party")
    await table.gm.does("fight start")
    await table.bob.does("fight end")


async def test_a_fallen_cliche_is_healed_only_after_the_fight(table):
    await table.ann.does("fight start", foe="Porter")
    await table.bob.does("fight join")
    await table.ann.does("risus roll", cliche="Cook", pump=1)
    assert (await fighter(table, "Vesna")).state == "out"
    await table.ann.fails("blood spend", use="heal", because="until the fight is over")
    await table.ann.fails("fight attack", target="Porter", because="is defeated")
    await table.gm.does("fight end")
    await table.ann.does("blood spend", use="heal")
    assert await dice_left(table, "Vesna", "Cook") == 1


async def test_the_two_free_dice(table):
    await table.ann.does("fight start", foe="Porter")
    await table.ann.fails(
        "fight attack", target="Porter", cliche="none", because="only the free dice"
    )
    await table.ann.fails("fight free", because="Only this table's GM")
    await table.gm.does("fight free")
    lost = await attack(table, 1, 1, *[6] * 5, cliche="None")
    assert "No cliché, 2 dice" in lost
    assert "→" not in lost
    assert "3 dice (2 + 1 free)" in await table.ann.does(
        "fight attack", target="Porter", cliche="Cab"
    )


async def test_a_fight_holds_forty(table):
    await table.ann.does("fight start", foe="Porter")
    for number in range(39):
        await table.gm.does("risus npc", name=f"Goon {number}", cliches="Goon (1)")
        joined = await table.gm.slash("fight join", character=f"Goon {number}")
        assert joined.refused_because("holds 40 characters") if number == 38 else not joined.refused
    assert "40 characters at most" in joined


async def test_an_old_live_card_works_for_its_own_fight_and_no_other(table):
    old = await table.ann.does("fight start", foe="Porter")
    await table.gm.does("fight attack", target="Vesna")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=404)  # so it keeps its buttons
    await table.ann.does("fight show")
    assert "Vesna answers Porter" in await table.ann.tap(old, "Answer")
    await table.gm.does("fight end")
    for label in old.labels:
        assert "That fight is over" in await table.bob.tap(old, label)
    await table.ann.does("fight start", foe="Porter")
    for label in old.labels:
        assert "the fight that is on now" in await table.bob.tap(old, label)


async def test_a_live_card_never_acts_on_the_fight_at_another_table(table):
    live = await table.ann.does("fight start", foe="Porter")
    await table.bob.at(table.new_channel()).does("character use", character="Brannock")
    assert "not at your character's table" in await table.bob.tap(live, "Team up")


async def test_spending_blood_asks_first_when_the_hurt_cliche_cannot_be_healed(table):
    await table.ann.does("fight start", foe="Porter")
    await table.bob.does("fight join")
    await table.ann.does("risus roll", cliche="Cook", pump=1)
    asked = await table.ann.does("blood spend")
    assert "cannot be healed" in asked
    assert asked.labels == ["Boost next roll"]


async def test_with_the_house_rule_a_yield_is_final_and_a_rescue_outlasts_the_rule(table):
    await table.gm.does("gm houserule", rule="risus.heal_at_zero", value="on")
    await table.bob.does("fight start", foe="Porter")
    await table.ann.tap(await attack(table, 1, 6, 6, 6, cliche="Cook"), "Yield")
    await table.ann.fails("blood spend", use="heal", because="until the fight is over")
    assert "must heal or yield" in await table.bob.does("risus roll", cliche="Poet", pump=2)
    await table.gm.does("gm houserule", rule="risus.heal_at_zero", value="off")
    await table.bob.does("blood spend", use="heal")
    assert (await fighter(table, "Brannock")).state == "up"


async def test_a_fight_can_be_followed_and_answered_from_another_channel(table):
    away = table.ann.at(table.new_channel())
    table.dice.will_show(*LOSE)
    [live] = (await away.does("fight attack", target="Porter")).also
    await table.gm.does("fight attack", target="Vesna")
    assert "Vesna answers Porter" in await away.tap(live, "Answer")
    shown = await away.does("fight show")
    assert shown.private
    assert "Waiting for Vesna" in shown


async def test_planning_starts_from_the_cliche_as_it_was_brought(table):
    await table.gm.does("fight start", foe="Porter")
    opened = await table.bob.does("fight team", cliche="Poet", inappropriate=True)
    assert "Poet (inappropriate)" in await table.bob.tap(opened, "Attack")


async def test_each_channel_or_thread_holds_its_own_fight(table):
    await table.gm.does("risus npc", name="Cur", cliches="Dog (2)")
    bob = table.bob.at(await table.new_thread())
    await attack(table, *LOSE)
    table.dice.will_show(1, 1, 1, 6, 6)
    await bob.does("fight attack", target="Cur")
    assert [len(each.state.fighters) for each in await table.look(FIGHT.all_on)] == [2, 2]
    await table.ann.fails("fight attack", target="Cur", because="Cur is in a fight in")
    await table.gm.at(await table.new_thread()).fails("fight end", because="More than one fight")
    table.dice.will_show(1, 1, 6, 6)
    await table.bob.does("fight attack", target="Cur")  # from the other fight's channel
    rounds = {each.channel: each.state.rounds for each in await table.look(FIGHT.all_on)}
    assert rounds == {table.channel.id: 1, bob.channel.id: 2}


async def duel(table, **options):
    asked = await table.ann.does("fight attack", target="Brannock", **options)
    return await table.bob.tap(asked, "Accept")


async def test_two_players_choose_blind(table):
    await duel(table, cliche="Cook", inappropriate=True)
    await table.bob.does("log")
    for card in table.history(table.bob)[3:]:
        for word in ("Cook", "nappropriate", "%"):
            assert word not in card


async def test_an_answer_cannot_be_hidden_from_the_attacker(table):
    await duel(table)
    await table.bob.fails("fight defend", hidden=True, because="cannot be hidden")
    await table.bob.fails("fight attack", target="Vesna", hidden=True, because="cannot be hidden")
    assert await rounds_fought(table) == 0


async def test_duellists_who_team_up_have_a_truce_and_can_fight_on_together(table):
    await table.bob.tap(await table.ann.does("fight start", foe="Brannock"), "Accept")
    teamed = await table.bob.tap(await table.ann.does("fight team", ally="Brannock"), "Accept")
    assert "truce" in teamed
    assert "win" not in teamed
    assert await team_of(table, "Vesna") == ["Vesna", "Brannock"]
    won = await attack(table, *[6] * 7, 1, 1, 1, inappropriate=True)
    assert "Vesna's team beats Porter" in won


@pytest.mark.parametrize("helper_fits", [True, False])
async def test_a_teams_attack_is_called_inappropriate_only_if_all_of_it_is(table, helper_fits):
    await table.gm.does("fight steer")
    await table.ann.tap(await table.bob.does("fight team", inappropriate=not helper_fits), "Join")
    waiting = await table.ann.does("fight attack", target="Porter", inappropriate=True)
    assert ("loses 3 dice" in waiting) != helper_fits
