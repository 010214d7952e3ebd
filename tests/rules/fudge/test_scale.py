"""Fudge Scale: one ladder of 49 steps."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.fudge import points, rolls, scale
from rules.fudge.scale import Place
from rules.fudge.sheet import LastScale, Sheet
from rules.fudge.traits import Approach
from rules.ladder import Level
from rules.modifiers import NO_MODIFIERS, Modifier, Modifiers
from rules.refusal import Refusal
from tests.support.dice import ScriptedDice

TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB = Level
PLAIN = NO_MODIFIERS
STRONGMAN, WEAK_OGRE = Place(SUPERB, FAIR), Place(TERRIBLE, GOOD)
STRONG_IMP, WEAK_GIANT = Place(SUPERB, MEDIOCRE), Place(TERRIBLE, GREAT)


def given(*values):
    return Modifiers(tuple(Modifier("", value) for value in values))


def throw_of(total):
    faces = [3 if total > 0 else 1] * abs(total) + [2] * (4 - abs(total))
    return rolls.throw(ScriptedDice(*faces), PLAIN)


def every_total(start, modifiers):
    throws = (
        rolls.throw(ScriptedDice(*faces), modifiers) for faces in product((1, 2, 3), repeat=4)
    )
    return [scale.total(start, thrown) for thrown in throws]


def test_seven_scales_of_seven_levels_lie_end_to_end():
    places = [Place(level, size) for size in Level for level in Level]
    assert [place.position for place in places] == list(range(-24, 25))
    assert [scale.place(position) for position in range(-24, 25)] == places


def test_the_top_of_one_scale_is_a_step_below_the_bottom_of_the_next():
    assert (STRONGMAN.position, WEAK_OGRE.position) == (3, 4)


def test_past_the_ends_the_excess_is_kept():
    assert scale.place(26) == (5, SUPERB)
    assert scale.place(-25) == (-4, TERRIBLE)


@pytest.mark.parametrize(
    ("mine", "theirs", "margin"), [(1, -1, 1), (2, 0, 1), (1, 0, 0), (0, 0, -1)]
)
def test_arm_wrestling_across_one_step(mine, theirs, margin):
    totals = scale.total(STRONGMAN, throw_of(mine)), scale.total(WEAK_OGRE, throw_of(theirs))
    assert totals == (3 + mine, 4 + theirs)
    assert totals[0] - totals[1] == margin


def test_the_odds_across_one_step():
    odds = scale.contest_odds(STRONGMAN, PLAIN, WEAK_OGRE, PLAIN)
    assert [chance * 6561 for chance in odds] == [1711, 1016, 3834]


@pytest.mark.parametrize("mine", [PLAIN, given("advantage", -2)])
@pytest.mark.parametrize("theirs", [PLAIN, given("disadvantage", 1)])
def test_all_6561_pairs_match_the_stated_odds(mine, theirs):
    pairs = product(every_total(STRONGMAN, mine), every_total(WEAK_OGRE, theirs))
    seen = Counter((a > b) - (a < b) for a, b in pairs)
    odds = scale.contest_odds(STRONGMAN, mine, WEAK_OGRE, theirs)
    assert [chance * 6561 for chance in odds] == [seen[1], seen[0], seen[-1]]


@pytest.mark.parametrize("bar", range(-2, 10))
def test_all_81_rolls_match_the_odds_of_a_check(bar):
    reached = sum(total >= bar for total in every_total(STRONGMAN, PLAIN))
    odds = scale.check_odds(STRONGMAN, PLAIN, scale.place(bar))
    assert odds.win == Fraction(reached, 81)
    assert odds.settled == (reached in (0, 81))


def test_fifteen_steps_are_never_closed_and_a_plus_four_is_only_flagged():
    assert (STRONG_IMP.position, WEAK_GIANT.position) == (-4, 11)
    odds = scale.contest_odds(STRONG_IMP, PLAIN, WEAK_GIANT, PLAIN)
    assert odds.loss == 1
    assert (scale.total(STRONG_IMP, throw_of(4)), scale.total(WEAK_GIANT, throw_of(-4))) == (0, 7)
    assert scale.earns_a_moment(odds.loss, throw_of(4))
    assert not scale.earns_a_moment(odds.loss, throw_of(3))
    assert not scale.earns_a_moment(odds.win, throw_of(4))


def test_eight_steps_can_just_be_tied_and_nine_are_settled():
    eight, nine = (scale.contest_odds(Place(0), PLAIN, scale.place(n), PLAIN) for n in (8, 9))
    assert (eight.win, eight.tie, eight.settled) == (0, Fraction(1, 6561), False)
    assert nine.settled


def test_a_shared_scale_goes_unsaid_even_when_a_roll_leaves_it():
    assert scale.shared(Place(GREAT, GOOD), Place(GOOD, GOOD)) is GOOD
    assert scale.shared(STRONGMAN, WEAK_OGRE) is None
    assert scale.place(scale.total(Place(GREAT, GOOD), throw_of(2)), GOOD).level == 4


def test_a_point_shifts_a_scale_roll_unless_the_gap_settled_it():
    close = LastScale(total=3, against=4, opposed=True)
    assert points.shift(close).total == 4
    assert points.shift(close.but(settled=True)).total == 3
    with pytest.raises(Refusal, match="could not be lost"):
        points.shift(close.but(total=20, settled=True))


def test_size_counts_for_strength_and_for_no_other_approach():
    ogre = Sheet(scale=GOOD)
    assert [each for each in Approach if scale.size(ogre, each) is GOOD] == [Approach.FORCEFUL]
    assert scale.size(ogre, POOR) is GOOD


def test_a_check_is_met_exactly_and_a_contest_is_tied():
    level = LastScale(total=2, against=2)
    assert scale.verdict(level) is scale.Verdict.WIN
    assert scale.verdict(level.but(opposed=True)) is scale.Verdict.TIE
    assert scale.verdict(level.but(total=1)) is scale.Verdict.LOSS
