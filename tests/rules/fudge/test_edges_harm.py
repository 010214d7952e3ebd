"""What interrupts rest, and what weapons and armour do to harm."""

import pytest

from rules.fudge import harm, stunts
from rules.fudge.outcomes import Outcome
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Wound
from rules.refusal import Refusal
from rules.spans import DAY

MENDING = Sheet(wounds=[Wound.HURT], rested=6 * DAY)


def test_a_scratch_does_not_restart_the_week_of_rest():
    scratched, _ = harm.take(MENDING, 1)
    assert scratched.rested == 6 * DAY
    assert harm.rest(scratched, DAY, overnight=True).wounds == ()


def test_a_worse_wound_restarts_the_week_of_rest():
    assert harm.take(MENDING, 3)[0].rested == 0


def test_a_scratch_that_spills_into_a_worse_wound_restarts_it_too():
    full = MENDING.but(wounds=[Wound.HURT, *[Wound.SCRATCH] * 3])
    after, marked = harm.take(full, 1)
    assert (marked, after.rested) == (Wound.VERY_HURT, 0)


def test_rest_is_not_saved_up_once_the_wounds_are_gone():
    assert harm.rest(MENDING, 3 * DAY, overnight=True) == Sheet()
    assert harm.heal_fully(MENDING) == Sheet()


def test_armour_takes_from_a_weapons_harm_down_to_nothing():
    dealt = harm.weapon_harm("3 harm")
    assert [harm.through_armour(dealt, armour) for armour in (0, 2, 3, 4)] == [3, 1, 0, 0]


@pytest.mark.parametrize(
    ("stunt", "outcomes"),
    [
        ("Attack", [Outcome.FULL, Outcome.PARTIAL]),
        ("Defend", [Outcome.PARTIAL, Outcome.FAILURE]),
        ("Focus", []),
    ],
)
def test_harm_follows_an_attack_that_lands_or_a_defence_that_leaks(stunt, outcomes):
    assert [each for each in Outcome if stunts.calls_for_harm(stunt, each)] == outcomes


def test_no_harm_is_no_wound():
    with pytest.raises(Refusal, match="1 or more"):
        harm.take(Sheet(), 0)
