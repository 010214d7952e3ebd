"""Encounters: initiative, turn cards and Clanks."""

import pytest

from bot.games.sparks.state import ATTACK, ENCOUNTER
from rules.sparks.health import Wounds
from tests.support.sparks import HIT, MISS, build, card_in, daring_do, machine, spark, wounds
from tests.support.table import undo_roll

FIGHTER = "str 2, dex 2, sta 2, brawl 1, dodge 1, int 4, science 3, wits 3"


@pytest.fixture
async def table(world):
    await spark(world.ann, dots=FIGHTER)
    await world.gm.does("spark foe", name="Goon", dice=2, count=2)
    return world


async def start(table, *initiative):
    """Ottilie, Goon 1 and Goon 2, in that order unless the dice say otherwise."""
    table.dice.will_show(*(initiative or (10, 5, 4)))
    return await table.gm.does("encounter start")


async def up(table):
    ref = (await table.scene(ENCOUNTER)).up
    return next(each.plain_name for each in await table.characters() if each.ref == ref)


async def test_initiative_is_each_ones_own_and_a_tie_goes_to_the_higher_rating(table, snapshot):
    live = await start(table, 2, 5, 9)
    state = await table.scene(ENCOUNTER)
    assert [fighter.initiative for fighter in state.order] == [11, 7, 7]
    assert state.order[1].ref == (await table.character("Ottilie")).ref
    turn = card_in(await table.gm.tap(card_in(live, "is up"), "End turn"), "Ottilie is up")
    snapshot(live, turn)


async def test_an_attack_from_the_turn_card_offers_to_end_the_turn_and_works_once(table):
    turn = card_in(await start(table), "Ottilie is up")
    assert (await table.bob.pick(turn, "Attack", "Goon 2")).refused_because("can play")
    table.dice.will_show(HIT, MISS, MISS, MISS, MISS, HIT, HIT, MISS)
    result = await table.ann.pick(turn, "Attack", "Goon 2")
    assert ((await wounds(table, "Goon 2")).bashing, await up(table)) == (2, "Ottilie")
    assert result.labels == turn.labels == ["End turn"]
    assert not result.also
    await undo_roll(table.gm)
    assert ((await wounds(table, "Goon 2")).total, await up(table)) == (0, "Ottilie")


async def test_a_card_that_takes_aim_works_in_its_own_turn_alone(table):
    turn = card_in(await start(table), "Ottilie is up")
    aim = await table.ann.pick(await table.ann.tap(turn, "Daring-Do"), "Daring-Do", "lucky blow")
    await table.ann.tap(turn, "End turn")
    assert (await table.ann.pick(aim, "target", "Goon 1")).refused_because("That turn is over")
    assert await daring_do(table) == 8


async def test_each_dodge_in_a_round_is_a_die_smaller(table):
    turn = card_in(await start(table, 1, 10, 9), "Goon 1 is up")
    for label in ("Dodge (3 dice)", "Dodge (2 dice)"):
        attacked = await table.gm.pick(turn, "Attack", "Ottilie")
        table.dice.will_show(HIT, MISS, *[HIT] * int(label[7]))
        turn = await table.gm.tap(await table.ann.tap(attacked, label), "End turn")
    turn = await table.ann.tap(turn, "End turn")
    assert "Dodge (3 dice)" in (await table.gm.pick(turn, "Attack", "Ottilie")).labels


async def test_a_clank_follows_its_sparks_attack_and_spends_a_use(table):
    await table.ann.tap(await build(table.ann, "Clank", activation=2), "Deploy")
    turn = card_in(await start(table), "Ottilie is up")
    table.dice.will_show(MISS, MISS, MISS, HIT, HIT, MISS, MISS)
    acted = await table.ann.tap(await table.ann.pick(turn, "Attack", "Goon 2"), "End turn")
    assert "6 lethal" in card_in(acted, "Ottilie's Clank attacks Goon 2")
    assert ((await machine(table, "Clank")).used, await up(table)) == (1, "Goon 1")
    assert "Ottilie's Clank" in card_in(acted, "is up").options("Attack")


async def test_a_clank_that_is_worked_by_hand_does_not_act_again(table):
    await table.ann.tap(await build(table.ann, "Clank"), "Deploy")
    await start(table)
    table.dice.will_show(MISS)
    shot = await table.ann.does("machine use", machine="Clank", target="Goon 1")
    await table.ann.tap(shot, "End turn")
    assert ((await machine(table, "Clank")).used, await up(table)) == (1, "Goon 1")


async def test_a_healing_clank_brings_its_fallen_spark_round(table):
    await table.ann.tap(await build(table.ann, "Nurse", "Life 2 (healing)"), "Deploy")
    await start(table, 1, 10, 9)
    await table.ann.does("spark damage", amount=7)
    await table.gm.does("encounter next")
    turn = await table.gm.does("encounter next")
    assert turn.labels == ["End turn"]
    table.dice.will_show(HIT)
    await table.ann.tap(turn, "End turn")
    assert await wounds(table) == Wounds(lethal=5)


async def test_a_spark_runs_as_many_clanks_as_their_rating(table):
    await build(table.ann, "Clank", "Mind 2 (weapon)")
    for _ in range(2):
        made = await table.ann.does("machine duplicate", machine="Clank")
        await table.ann.tap(made, "Deploy")
    shown = await table.ann.does("machine show", machine="Clank")
    assert (await table.ann.tap(shown, "Deploy")).refused_because("Recall one first")
    await table.ann.tap(await table.ann.does("machine show", machine="Clank 3"), "Recall")
    await table.ann.tap(shown, "Deploy")
    assert [each.name for each in (await table.sheet("Ottilie")).clanks] == ["Clank", "Clank 2"]


async def test_the_end_is_offered_and_takes_shields_and_unanswered_attacks_with_it(table):
    await build(table.ann, "Screen", "Forces 2 (shield)")
    await start(table)
    table.dice.will_show(HIT)
    await table.ann.does("machine use", machine="Screen")
    waiting = await table.gm.does("spark attack", target="Ottilie", character="Goon 1")
    await table.gm.does("spark damage", amount=3, character="Goon 1")
    last = await table.gm.does("spark damage", amount=3, character="Goon 2")
    await table.gm.tap(card_in(last, "Goon 2 is Incapacitated"), "End encounter")
    assert ((await table.sheet("Ottilie")).shield, await table.look(ATTACK.at_table)) == (0, {})
    assert not waiting.labels


async def test_one_who_leaves_and_returns_keeps_their_initiative(table):
    await start(table)
    before = (await table.scene(ENCOUNTER)).order
    await table.gm.does("encounter remove", character="Goon 2")
    await table.gm.does("encounter add", character="Goon 2")
    assert (await table.scene(ENCOUNTER)).order == before


async def test_a_secret_sparks_turn_card_shows_the_table_none_of_its_means(table):
    await spark(table.gm, "Margrave", npc=True)
    await build(table.gm, "Doom organ", character="Margrave")
    turn = card_in(await start(table, 10, 1, 1, 9), "Ottilie is up")
    theirs = await table.ann.tap(turn, "End turn")
    assert "organ" not in str(theirs.parts)
    assert "Daring-Do" not in theirs.text
    assert (await table.ann.tap(theirs, "More")).refused_because("can play")
    private = await table.gm.tap(theirs, "More")
    assert (private.private, private.options("Use a machine")) == (True, ["Doom organ"])


async def test_new_foes_can_be_forecast_and_nothing_changes(table):
    before = await table.sheet("Ottilie")
    brute = await table.gm.does("spark foe", name="Ogre", dice=20, health=50)
    forecast = await table.gm.tap(brute, "Forecast")
    assert forecast.private
    assert "most hurt foe" in forecast
    assert await table.sheet("Ottilie") == before


async def test_a_secret_foes_own_weapons_are_not_listed_on_its_turn_card(table):
    for name in ("Zymurgist", "Zymurgist too"):
        await table.gm.does("item add", name=name, damage="str+3", character="Goon 1")
    turn = await table.ann.tap(card_in(await start(table), "Ottilie is up"), "End turn")
    assert "Zymurgist" not in str(turn.parts)
    assert "with Zymurgist" in await table.gm.pick(turn, "Attack", "Ottilie")


async def test_a_condition_counts_down_as_turns_end_by_acting(table):
    await start(table, 1, 10, 9)
    await table.ann.does("condition", name="Dazed", modifier="-1", until="1 round")
    for _ in range(2):
        await table.gm.does("encounter next")
    table.dice.will_show(MISS, MISS)
    result = await table.ann.does("spark attack", target="Goon 1")
    assert "Dazed −1" in result
    await table.ann.tap(result, "End turn")
    assert not (await table.character("Ottilie")).profile.conditions


async def test_a_turn_waits_for_the_defence_and_a_withdrawn_attack_gives_it_back(table):
    turn = card_in(await start(table, 1, 10, 9), "Goon 1 is up")
    waiting = await table.gm.pick(turn, "Attack", "Ottilie")
    assert (await up(table), turn.labels) == ("Goon 1", ["End turn", "End the foes' turns"])
    await table.gm.tap(waiting, "Withdraw")
    waiting = await table.gm.pick(turn, "Attack", "Ottilie")
    table.dice.will_show(MISS, MISS)
    assert "Attack 2" not in waiting
    await table.gm.tap(await table.ann.tap(waiting, "Dodge"), "End turn")
    assert await up(table) == "Goon 2"


async def test_a_foes_clank_attacks_after_it_and_waits_for_its_own_answer(table):
    await build(table.ann, "Clank")
    await table.gm.does("machine give", machine="Clank", target="Goon 1")
    await table.gm.tap(await table.gm.does("machine show", machine="Clank"), "Deploy")
    turn = card_in(await start(table, 1, 10, 9), "Goon 1 is up")
    table.dice.will_show(MISS, MISS, HIT)
    answered = await table.ann.tap(await table.gm.pick(turn, "Attack", "Ottilie"), "Take it")
    assert await up(table) == "Goon 1"
    answered = await table.gm.tap(answered, "End turn")
    await table.ann.tap(card_in(answered, "Clank attacks Ottilie"), "Take it")
    assert (await up(table), await wounds(table)) == ("Goon 2", Wounds(lethal=4))
    assert (await machine(table, "Clank", "Goon 1")).used == 1


async def test_one_who_is_too_hurt_to_swing_is_offered_only_what_can_be_rolled(table):
    await build(table.ann)
    await table.ann.does("spark damage", amount=6)
    turn = card_in(await start(table), "Ottilie is up")
    assert turn.labels == ["Use a machine", "Daring-Do and weapons", "End turn"]


async def test_the_gm_alone_sees_a_secret_foes_health_and_conditions_beside_its_name(table):
    await table.gm.does("condition", name="Slimed", character="Goon 1")
    await start(table)
    shown = await table.gm.does("encounter show")
    [line] = [each for each in shown.also[-1].text.split("\n") if "Slimed" in each]
    assert shown.also[-1].private
    assert line.startswith("Goon 1")
    assert "●" in line
    assert "Slimed" not in shown


async def test_many_clanks_and_the_next_call_are_two_messages(table):
    await table.gm.does("spark grant", points=100, character="Ottilie")
    await table.ann.does("spark buy", dots="spark 6, machine pool +100")
    await table.gm.does("spark foe", name="Brute", dice=1, health=50)
    await table.ann.tap(await build(table.ann, "Clank"), "Deploy")
    for _ in range(5):
        await table.ann.tap(await table.ann.does("machine duplicate", machine="Clank"), "Deploy")
    turn = card_in(await start(table, 10, 3, 2, 1), "Ottilie is up")
    before = len(table.history())
    await table.ann.tap(turn, "End turn")
    clanks, called = table.history()[before:]
    assert all(each.used for each in (await table.sheet("Ottilie")).machines)
    assert (clanks.text.count(" attacks "), "is up" in called) == (6, True)


async def test_a_crowded_encounter_lists_the_players_and_whoever_is_up(table):
    await table.gm.does("spark foe", name="Rat", dice=1, count=20)
    live = await start(table, 1, *[10] * 22)
    for _ in range(15):
        await table.gm.does("encounter next")
    for words in (f"▶ {await up(table)}", "Ottilie", "and 11 more"):
        assert words in live


async def test_clanks_share_one_card(table):
    await table.ann.tap(await build(table.ann, "Clank"), "Deploy")
    await table.ann.tap(await build(table.ann, "Nurse", "Life 2 (healing)"), "Deploy")
    await table.ann.does("spark damage", amount=3)
    await start(table)
    table.dice.will_show(MISS, MISS, MISS, HIT)
    acted = await table.ann.does("daring effect", spheres="Mind 1")
    ended = await table.ann.tap(acted, "End turn")
    for words in ("Clank attacks", "Nurse acts", "Health 4 → 6", "Clank uses 5 → 4"):
        assert words in ended
    assert sum(not each.private for each in ended.also) == 1


@pytest.mark.parametrize("in_encounter", [True, False])
async def test_undoing_a_defence_asks_for_it_again(table, in_encounter):
    if in_encounter:
        await start(table, 1, 10, 9)
    waiting = await table.gm.does("spark attack", target="Ottilie", character="Goon 1")
    await table.ann.tap(waiting, "Take it")
    [again] = (await undo_roll(table.gm)).also
    assert f"Waiting for <@{table.ann.id}>" in again
    assert "on average" not in again
    table.dice.will_show(HIT, HIT, HIT, HIT, MISS, MISS)
    await table.ann.tap(again, "Take it")
    assert await wounds(table) == Wounds(bashing=2)


async def test_the_offer_to_end_goes_once_the_encounter_is_over(table):
    await start(table)
    await table.gm.does("spark damage", amount=3, character="Goon 1")
    last = await table.gm.does("spark damage", amount=3, character="Goon 2")
    [offer] = last.also
    assert offer.labels == ["End encounter"]
    await table.gm.does("encounter end")
    assert (offer.text, offer.labels) == ("Goon 2 is Incapacitated\nNo foe is left standing", [])


async def test_a_turn_card_names_its_sparks_conditions_and_each_weapon_once(table):
    await table.ann.does("condition", name="Dazed", modifier="-1")
    turn = card_in(await start(table), "Ottilie is up")
    assert "Dazed" in turn
    theirs = await table.ann.tap(turn, "End turn")
    assert "Attack with Fist" in theirs.labels
    assert "Fist" not in (await table.gm.tap(theirs, "More")).options("Take another weapon")


async def test_a_mooks_turn_takes_one_message(table):
    turn = await table.gm.tap(card_in(await start(table), "Ottilie is up"), "End turn")
    assert ("Goon 1 is up" in turn, turn.also) == (True, [])


async def test_a_second_attack_in_one_turn_is_marked(table):
    await start(table)
    table.dice.will_show(*[MISS] * 9)
    assert "in this turn" not in await table.ann.does("spark attack", target="Goon 1")
    second = await table.ann.does("spark attack", target="Goon 2")
    assert "Attack 2 in this turn" in second
    await table.ann.tap(second, "End turn")
    assert "in this turn" not in await table.gm.does(
        "spark attack", target="Ottilie", character="Goon 1"
    )


async def test_a_group_attacks_at_once_and_each_dodge_is_a_die_smaller(table):
    turn = card_in(await start(table, 1, 10, 9), "Goon 1 is up")
    assert (await table.ann.pick(turn, "All attack", "Ottilie")).refused_because("can play")
    first, second = (
        [HIT, MISS, *[MISS] * 3, HIT, MISS, MISS],
        [HIT, MISS, MISS, MISS, HIT, MISS, MISS],
    )
    table.dice.will_show(*first, *second)
    result = await table.gm.pick(turn, "All attack (2)", "Ottilie")
    assert (await wounds(table), await up(table)) == (Wounds(bashing=2), "Ottilie")
    assert not table.dice.queued
    assert sum(not each.private for each in [result, *result.also]) == 2


async def test_the_gm_alone_lists_the_foes_and_retires_the_beaten(table):
    live = await start(table)
    await table.gm.does("spark damage", amount=3, character="Goon 1")
    assert (await table.ann.tap(live, "Foes (GM)")).refused_because("GM")
    listed = await table.gm.tap(live, "Foes (GM)")
    assert (listed.private, "Goon 1: Health 0/3 · 2 dice" in listed) == (True, True)
    await table.gm.tap((await table.gm.does("encounter end")).also[-1], "Clear away")
    assert {each.plain_name for each in await table.characters()} == {"Ottilie", "Goon 2"}


async def test_a_waiting_defence_shows_the_dodge_as_it_stands(table):
    waiting = await table.gm.does("spark attack", target="Ottilie", character="Goon 1")
    await table.ann.does("spark damage", amount=2)
    assert "Dodge (2 dice)" in waiting.labels


async def test_free_dots_are_not_placed_in_a_fight(table):
    sheet = await table.ann.tap(await table.ann.does("spark buy"), "Done")
    await start(table)
    assert (await table.ann.tap(sheet, "Place them for me")).refused_because("in an encounter")
