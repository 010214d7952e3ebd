"""Sides, free dice, leaving, and what passes from one team to the next."""

import pytest

from rules.refusal import Refusal
from rules.risus.fight import harm, rounds, sides, teams
from rules.risus.fight.state import Fight
from tests.rules.risus.test_combat import USUAL, combat_of, dice, fight, teamed
from tests.support.dice import ScriptedDice

ABSURD = USUAL.but(inappropriate=True)


def joined(**ratings):
    state = combat_of(**ratings)
    for name in state.characters:
        state = sides.join(state, name)
    return harm.settle(state)


def sides_of(state):
    return {name: fighter.side for name, fighter in state.fight.fighters.items()}


def told(state, what):
    return [event.who for event in state.events if event.what == what]


def with_a_hit(**ratings):
    """A team of everyone named, which has just lost a round to an ogre."""
    state = teamed(joined(**ratings, OGRE=6), *ratings)
    return fight(state, "OGRE", "ann", *[6] * 6, *[1] * 20)[0]


def test_players_join_the_party_and_npcs_the_opposition():
    state = joined(ann=3, OGRE=3)
    assert sides_of(state) == {"ann": "The party", "OGRE": "The opposition"}
    assert (state.fight.joined, state.fight.rounds) == (True, 0)


def test_a_fight_does_not_end_before_two_sides_have_met():
    assert not joined(ann=3).fight.over


def test_a_typed_side_is_a_known_one_or_else_new():
    assert [sides.read_side(Fight(), typed) for typed in ("party", "Rats")] == ["The party", "Rats"]


def test_between_friends_the_newcomer_or_else_the_attacker_takes_a_new_side():
    newcomer = sides.oppose(combat_of(ann=3, bob=3), "ann", "bob")
    assert sides_of(newcomer) == {"ann": "The party", "bob": "Side 2"}
    traitor = sides.oppose(joined(ann=3, bob=3), "ann", "bob")
    assert sides_of(traitor) == {"ann": "Side 2", "bob": "The party"}


@pytest.mark.parametrize(("target", "reason"), [("ann", "themselves"), ("bob", "same team")])
def test_nobody_attacks_their_own_team(target, reason):
    with pytest.raises(Refusal, match=reason):
        sides.oppose(teamed(joined(ann=3, bob=3), "ann", "bob"), "ann", target)


def test_the_last_opponents_who_unite_make_a_truce():
    state = harm.settle(sides.change_side(joined(ann=3, OGRE=3), "OGRE", "The party"))
    assert (state.fight.over, told(state, "truce")) == (False, ["OGRE"])
    assert not told(sides.change_side(joined(ann=3, OGRE=3), "OGRE", "Rats"), "truce")
    assert not told(sides.change_side(joined(ann=3), "ann", "Rats"), "truce")


def test_those_who_unite_after_a_defeat_have_won():
    state = harm.fall(joined(ann=3, OGRE=3, RAT=1), "RAT")
    assert harm.settle(sides.change_side(state, "OGRE", "The party")).fight.over


def test_free_dice_go_once_to_everyone_who_stands():
    state = sides.grant_free_dice(harm.fall(joined(ann=3, OGRE=3, RAT=1), "RAT"))
    assert [fighter.free for fighter in state.fight.fighters.values()] == [2, 2, 0]
    with pytest.raises(Refusal, match="has had their two"):
        sides.grant_free_dice(state)


def test_free_dice_are_lost_first():
    state = harm.lose(sides.grant_free_dice(joined(ann=3)), "ann", 3)
    assert (state.fighter("ann").free, dice(state)) == (0, [2])


def test_one_with_no_dice_fights_only_with_free_ones():
    state = combat_of(ann=3)
    sheet = state.sheet("ann")
    empty = sheet.but(cliches=[each.but(dice=0) for each in sheet.cliches])
    with pytest.raises(Refusal, match="needs some dice back"):
        sides.join(state.with_sheet("ann", empty), "ann")
    free = sides.grant_free_dice(sides.join(state, "ann")).with_sheet("ann", empty)
    assert sides.join(free, "ann").dice("ann") == 2


def test_winning_by_one_is_winning():
    state, _ = fight(combat_of(ann=2, OGRE=2), "ann", "OGRE", 1, 2, 1, 1)
    assert (dice(state), state.fight.rounds, told(state, "trimmed")) == ([2, 1], 1, [])


def test_a_move_that_can_no_longer_be_paid_for_is_trimmed():
    state = rounds.declare(combat_of(ann=3, OGRE=3), "ann", "OGRE", USUAL.but(blood=True), 0)
    state = state.with_sheet("ann", state.sheet("ann").but(blood=0))
    state, fought = rounds.answer(state, "OGRE", USUAL, ScriptedDice(), 0)
    assert (told(state, "trimmed"), len(fought.attack.rolls[0].faces)) == (["ann"], 3)


def test_a_player_keeps_to_the_last_move_and_a_lone_npc_takes_its_best():
    poem = ABSURD.but(cliche="Poet")
    state, _ = fight(combat_of(ann=3, OGRE=3), "ann", "OGRE", 1, 1, move=poem, reply=poem)
    assert state.usual_move("ann") == poem
    assert state.usual_move("OGRE") == USUAL.but(blood=True)


@pytest.mark.parametrize(("helping", "absurd"), [(ABSURD, True), (USUAL, False)])
def test_a_teams_attack_is_inappropriate_only_if_every_cliche_is(helping, absurd):
    state = teams.team_up(joined(ann=4, bob=3, OGRE=3), "bob", helping, "ann")
    state = rounds.declare(state, "ann", "OGRE", ABSURD, 0)
    assert rounds.is_inappropriate(state, state.fight.exchanges[0]) is absurd


@pytest.mark.parametrize(("blood", "fate"), [(1, "down"), (0, "out")])
def test_by_house_rule_only_blood_offers_a_way_back(blood, fate):
    state = joined(ann=3, OGRE=3, heal_at_zero=True)
    state = state.with_sheet("ann", state.sheet("ann").but(blood=blood))
    assert harm.fall(state, "ann").fighter("ann").state == fate


def test_the_defeated_can_still_heal_a_cliche_that_has_a_die():
    state = harm.fall(joined(ann=3, OGRE=3), "ann")
    best = state.sheet("ann").best
    assert [harm.can_heal(state.fight, "ann", best.but(dice=n)) for n in (0, 1)] == [False, True]


def test_a_cliche_that_runs_out_between_rounds_is_a_defeat():
    state = harm.lose(joined(ann=3, OGRE=3), "ann", 3)
    assert sides.run_out(state, "ann", state.cliche("ann")).fighter("ann").state == "out"


def test_leaving_alone_is_free():
    state = sides.leave(joined(ann=3, OGRE=3), "ann")
    assert (list(state.fight.fighters), dice(state)) == (["OGRE"], [3, 3])


def test_when_a_leader_is_removed_the_next_member_leads():
    state = teamed(joined(ann=4, bob=3, cat=2), "ann", "bob", "cat")
    assert told(sides.remove(state, "ann"), "leads") == ["bob"]
    assert told(sides.remove(state, "bob"), "leads") == []
    assert told(teams.disband(state, "cat"), "disbands") == ["ann"]


def test_a_team_of_one_is_given_up_for_nothing():
    alone = teamed(joined(ann=3, bob=3), "ann")
    after = teams.disband(alone, "ann")
    assert (after.fight.teams, dice(after)) == ((), [3, 3])
    assert teams.team_up(alone, "ann", USUAL, "bob").fight.unit("ann") == ("bob", "ann")


def test_a_team_is_open_to_those_on_its_side_who_have_none():
    state = teamed(joined(ann=4, bob=3, cat=2, OGRE=3), "ann", "bob")
    assert [teams.open_to(state, name) for name in ("cat", "bob", "OGRE")] == [["ann"], [], []]


def test_an_unclaimed_hit_falls_on_the_strongest_helper_and_earns_no_vengeance():
    state = with_a_hit(ann=3, bob=3)
    state = teams.settle_hit(state, state.fight.hits[0])
    assert (dice(state), state.fight.teams[0].vengeance) == ([3, 2, 6], False)


def test_a_fallen_leaders_vengeance_goes_once_to_the_next_team_of_two():
    state = with_a_hit(ann=4, bob=3, cat=3, dan=3)
    state = teams.take_hit(harm.lose(state, "ann", 2), "ann", volunteer=True)
    assert told(state, "inherits") == ["ann"]
    assert not teamed(state, "bob").fight.teams[0].vengeance
    state = teamed(state, "bob", "cat")
    assert (state.fight.teams[0].vengeance, told(state, "vengeance")) == (True, ["bob"])
    assert not any(fighter.heir for fighter in state.fight.fighters.values())


def test_the_end_of_a_fight_leaves_nothing_waiting():
    attacked = rounds.declare(combat_of(ann=3, OGRE=3), "ann", "OGRE", USUAL, 0)
    for state in (attacked, with_a_hit(ann=3, bob=3)):
        ended = harm.end(state).fight
        assert (ended.over, ended.awaited, ended.teams) == (True, [], ())


def test_a_fight_waits_for_the_one_who_is_attacked():
    state = rounds.declare(combat_of(ann=3, OGRE=3), "ann", "OGRE", USUAL, 0)
    assert (state.fight.awaited, state.usual_move("ann")) == (["OGRE"], USUAL)
