import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.modifiers import NO_MODIFIERS
from rules.refusal import Refusal
from rules.risus.creation import new_sheet
from rules.risus.fight import harm, rounds, sides, teams
from rules.risus.fight.combat import Combat
from rules.risus.fight.state import Fight
from rules.risus.rolls import Move
from tests.support.dice import ScriptedDice

USUAL = Move(cliche="Brawler")


class Characters(dict):
    """Sheets by name. An NPC's name is in capitals."""

    sheet = dict.__getitem__
    name = str
    is_npc = staticmethod(str.isupper)

    def modifiers(self, _ref, _cliche):
        return NO_MODIFIERS


def combat_of(*, heal_at_zero=False, **dice):
    sheets = {
        name: new_sheet(f"Brawler ({rating}), Poet (1)", "Brujah").but(blood=min(rating, 3))
        for name, rating in dice.items()
    }
    return Combat(Fight(), Characters(sheets), heal_at_zero)


def fight(combat, attacker, target, *faces, move=USUAL, reply=USUAL):
    combat = rounds.declare(combat, attacker, target, move, 0)
    combat, fought = rounds.answer(combat, target, reply, ScriptedDice(*faces), 0)
    return harm.settle(combat), fought


def teamed(combat, *names, move=USUAL):
    for name in names[1:]:
        combat = teams.team_up(combat, name, move, names[0])
    return teams.team_up(combat, names[0], move, None)


def dice(combat):
    return [combat.sheet(name).named("Brawler").dice for name in combat.characters]


def test_boost_lose_and_heal():
    combat = combat_of(ann=4, OGRE=3)
    combat, fought = fight(combat, "ann", "OGRE", *[6] * 5, move=USUAL.but(blood=True))
    assert (len(fought.attack.rolls[0].faces), combat.sheet("ann").blood) == (5, 2)
    assert dice(combat) == [4, 2]
    combat, _ = fight(combat, "OGRE", "ann", 6, 6, 1, 1, 1, 1)
    assert (dice(combat), combat.sheet("ann").blood) == ([3, 2], 2)
    combat = harm.heal(combat, "ann", combat.sheet("ann").named("Brawler"))
    assert (dice(combat), combat.sheet("ann").blood) == ([4, 2], 1)
    assert not combat.sheet("ann").in_frenzy


def test_a_tie_costs_no_dice_but_blood_stays_spent():
    combat, _ = fight(combat_of(ann=1, OGRE=1), "ann", "OGRE", 1, 1, 2, move=USUAL.but(blood=True))
    assert (dice(combat), combat.sheet("ann").blood, combat.fight.over) == ([1, 1], 0, False)


@pytest.mark.parametrize(
    ("mine", "theirs", "both_odd", "after"),
    [(6, 1, False, [1, 3]), (1, 6, False, [0, 6]), (6, 1, True, [1, 5])],
)
def test_an_inappropriate_cliche_pumped_by_two(mine, theirs, both_odd, after):
    move, reply = USUAL.but(inappropriate=True, pump=2), USUAL.but(inappropriate=both_odd)
    faces = [mine] * 5 + [theirs] * 6
    combat, _ = fight(combat_of(ann=3, OGRE=6), "ann", "OGRE", *faces, move=move, reply=reply)
    assert dice(combat) == after
    assert combat.fight.over == (after[0] == 0)


def test_pumping_to_zero_is_defeat_even_on_a_won_round():
    combat, _ = fight(
        combat_of(ann=2, OGRE=1), "ann", "OGRE", 6, 6, 6, 6, 1, move=USUAL.but(pump=2)
    )
    assert (combat.fight.standing, combat.fight.over) == ([], True)


def test_free_dice_are_lost_first_and_are_all_that_one_with_no_cliche_has():
    combat = combat_of(ann=2, OGRE=2).but(free_dice=True)
    combat, _ = fight(combat, "ann", "OGRE", 6, 6, 1, 1, 1, 1, move=Move(cliche=None))
    assert (combat.dice("OGRE"), dice(combat)) == (3, [2, 2])
    for faces in ([1, 1, 6, 6, 6], [1, 6, 6, 6]):
        combat, _ = fight(combat, "ann", "OGRE", *faces, move=Move(cliche=None))
    assert (combat.fight.standing, dice(combat)) == (["OGRE"], [2, 2])


def test_blood_heals_a_fallen_cliche_only_after_the_fight():
    combat = sides.join(combat_of(ann=1, bob=1, OGRE=1), "bob")
    combat, _ = fight(combat, "ann", "OGRE", 1, 6)
    fallen = combat.sheet("ann").named("Brawler")
    with pytest.raises(Refusal, match="until the fight is over"):
        harm.heal(combat, "ann", fallen)
    with pytest.raises(Refusal, match="defeated"):
        fight(combat, "ann", "OGRE", move=Move(cliche="Poet"))
    assert dice(harm.heal(harm.end(combat), "ann", fallen))[0] == 1


def test_by_house_rule_the_fight_waits_for_a_fallen_vampire_to_heal_or_yield():
    combat, _ = fight(combat_of(ann=1, OGRE=1, heal_at_zero=True), "ann", "OGRE", 1, 6)
    assert (combat.fight.awaited, combat.fight.over) == (["ann"], False)
    assert harm.heal(combat, "ann", combat.sheet("ann").cliches[0]).fighter("ann").state == "up"
    assert harm.settle(sides.leave(combat, "ann")).fight.over


def test_three_sides_fight_until_one_is_left():
    combat, _ = fight(combat_of(ann=1, bob=1, OGRE=1), "ann", "bob", 3, 3)
    combat, _ = fight(combat, "ann", "OGRE", 6, 1)
    assert not combat.fight.over
    combat, _ = fight(combat, "bob", "ann", 6, 1)
    assert (combat.fight.over, combat.fight.standing) == (True, ["bob"])


def test_the_leaders_total_and_the_helpers_sixes():
    combat = teamed(combat_of(cat=2, bob=3, ann=4, OGRE=7), "cat", "bob", "ann")
    _, fought = fight(combat, "cat", "OGRE", 2, 3, 5, 6, 6, 6, 1, 5, 5)
    assert (fought.attack.refs, fought.attack.total) == (("ann", "bob", "cat"), 28)


def test_the_team_chooses_its_leader_only_on_a_tie():
    combat = teamed(combat_of(ann=3, bob=3, cat=2), "ann", "bob", "cat")
    assert combat.fight.unit("cat")[0] == "ann"
    assert teams.team_up(combat, "bob", USUAL, None, lead=True).fight.unit("cat")[0] == "bob"
    assert teams.team_up(combat, "cat", USUAL, None, lead=True).fight.unit("cat")[0] != "cat"


@pytest.mark.parametrize(("odd", "volunteer", "lost"), [(0, 0, 1), (0, 1, 2), (1, 0, 3), (1, 1, 6)])
def test_a_volunteer_takes_double_and_the_leader_doubles_once(odd, volunteer, lost):
    combat = teamed(combat_of(ann=8, bob=7, OGRE=4), "ann", "bob")
    combat, _ = fight(combat, "OGRE", "bob", *[6] * 4, *[1] * 15, move=USUAL.but(inappropriate=odd))
    assert (dice(combat), combat.fight.awaited) == ([8, 7, 4], ["ann"])
    combat = teams.take_hit(combat, "bob", volunteer=volunteer)
    assert dice(combat) == [8, 7 - lost, 4]
    for expected in (16 if volunteer else 8, 8):
        combat, fought = fight(combat, "ann", "OGRE", *[6] * 8)
        assert len(fought.attack.rolls[0].faces) == expected


@pytest.mark.parametrize(("helper_too", "left"), [(False, 3), (True, 1)])
def test_a_team_triples_only_if_all_of_it_is_inappropriate(helper_too, left):
    combat = teamed(combat_of(ann=4, bob=1, OGRE=4), "ann", "bob")
    combat = teams.team_up(combat, "bob", USUAL.but(inappropriate=helper_too), None)
    combat, _ = fight(combat, "ann", "OGRE", *[6] * 5, move=USUAL.but(inappropriate=True))
    assert dice(combat)[2] == left


def test_disbanding_costs_everyone_a_die_and_dropping_out_costs_the_cliche():
    combat = teamed(combat_of(ann=4, bob=3, cat=1), "ann", "bob", "cat")
    apart = teams.disband(combat, "bob")
    assert (dice(apart), apart.fight.standing, apart.fight.teams) == ([3, 2, 0], ["ann", "bob"], ())
    deserted = sides.leave(combat, "bob")
    assert (dice(deserted), deserted.fight.unit("ann")) == ([4, 0, 1], ("ann", "cat"))
    assert dice(sides.leave(combat, "ann")) == [0, 2, 0]
    assert dice(sides.remove(combat, "ann")) == [4, 3, 1]


def test_a_leader_who_falls_as_a_volunteer_leaves_the_vengeance_to_the_next():
    combat = teamed(combat_of(ann=2, bob=2, cat=2, OGRE=4), "ann", "bob", "cat")
    combat, _ = fight(combat, "OGRE", "ann", *[6] * 4, *[1] * 6)
    combat = teams.take_hit(combat, "ann", volunteer=True)
    assert (dice(combat), combat.fight.teams) == ([0, 1, 1, 4], ())
    _, fought = fight(teamed(combat, "bob", "cat"), "bob", "OGRE")
    assert [len(roll.faces) for roll in fought.attack.rolls] == [2, 1]


def test_an_exchange_outlives_a_removed_team_member_but_not_a_removed_side():
    combat = teamed(combat_of(ann=4, bob=3, OGRE=4), "ann", "bob")
    combat = rounds.declare(combat, "ann", "OGRE", USUAL.but(blood=True), 0)
    _, fought = rounds.answer(sides.remove(combat, "ann"), "OGRE", USUAL, ScriptedDice(), 0)
    assert (fought.attack.refs, len(fought.attack.rolls[0].faces)) == (("bob",), 3)
    off = sides.remove(combat, "OGRE")
    assert (off.fight.exchanges, off.sheet("ann").blood) == ((), 3)


NAMES = ["ann", "bob", "cat", "OGRE", "RATS"]
MOVES = st.builds(
    Move,
    cliche=st.sampled_from(["Brawler", "Brawler", "Poet", None]),
    blood=st.booleans(),
    pump=st.sampled_from([0, 0, 0, 1, 2]),
    inappropriate=st.booleans(),
)


def answer_first(combat, _one, _other, move, rolled):
    if not combat.fight.exchanges:
        return combat
    return rounds.answer(combat, combat.fight.exchanges[0].defenders[-1], move, rolled, 0)[0]


def whole_round(combat, one, other, move, rolled):
    combat = rounds.declare(combat, one, other, move, 0)
    return rounds.answer(combat, other, combat.usual_move(other), rolled, 0)[0]


STEPS = [
    *[whole_round] * 4,
    answer_first,
    lambda combat, one, other, move, _: rounds.declare(combat, one, other, move, 0),
    *[lambda combat, one, other, move, _: teams.team_up(combat, one, move, other)] * 2,
    *[lambda combat, one, _o, move, _: teams.take_hit(combat, one, volunteer=move.blood)] * 2,
    lambda combat, one, *_: teams.disband(combat, one),
    lambda combat, one, *_: harm.heal(combat, one, combat.sheet(one).cliches[0]),
    lambda combat, one, *_: sides.leave(combat, one),
    lambda combat, one, *_: sides.remove(combat, one),
    lambda combat, *_: sides.grant_free_dice(combat),
]


@given(st.randoms(use_true_random=True), st.lists(MOVES, min_size=8, max_size=8), st.booleans())
def test_pools_dice_and_teams_stay_in_bounds_through_any_fight(random, moves, heal_at_zero):
    combat = combat_of(ann=4, bob=3, cat=2, OGRE=6, RATS=3, heal_at_zero=heal_at_zero)
    rolled = ScriptedDice(seed=random.random())
    for _ in range(120):
        before, step = combat, random.choice(STEPS)
        try:
            combat = step(combat, *random.sample(NAMES, 2), random.choice(moves), rolled)
        except Refusal:
            continue
        combat = harm.settle(combat)
        state = combat.fight
        for name in NAMES:
            sheet, old = combat.sheet(name), before.sheet(name)
            gained = sum(c.dice for c in sheet.cliches) - sum(c.dice for c in old.cliches)
            assert all(0 <= cliche.dice <= cliche.full for cliche in sheet.cliches)
            assert 0 <= sheet.blood <= old.blood <= sheet.blood + 1
            assert gained <= old.blood - sheet.blood
        if state.over:
            assert not state.contested
            break
        up = {ref for ref, fighter in state.fighters.items() if fighter.state == "up"}
        members = [ref for team in state.teams for ref in team.members]
        engaged = [ref for e in state.exchanges for ref in e.attackers + e.defenders]
        engaged += [ref for hit in state.hits for ref in hit.members]
        assert all(combat.dice(ref) > 0 for ref in up)
        assert all(len({state.fighters[r].side for r in t.members}) == 1 for t in state.teams)
        for refs in (members, engaged):
            assert len(refs) == len(set(refs))
            assert up.issuperset(refs)
