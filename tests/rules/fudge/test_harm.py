"""The wound track."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.fudge import harm
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Wound
from rules.refusal import Refusal
from rules.spans import DAY

SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH = Wound


def harmed(*amounts):
    sheet = Sheet()
    for amount in amounts:
        sheet, _marked = harm.take(sheet, amount)
    return sheet


def test_each_two_points_of_harm_are_a_level_worse():
    wounds = [harm.wound_for(amount) for amount in range(1, 11)]
    assert wounds == [wound for wound in Wound for _ in range(2)]
    assert harm.wound_for(99) is NEAR_DEATH


def test_a_full_level_spills_upward_until_no_box_is_left():
    sheet = harmed(*[1] * 7)
    assert sheet.wounds == (SCRATCH,) * 3 + (HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH)
    assert harm.take(sheet, 1) == (sheet, None)


def test_only_the_worst_penalty_counts():
    penalties = [harm.penalty(harmed(*amounts)) for amounts in [(), (1, 1), (3,), (5,), (3, 5)]]
    assert penalties == [0, 0, -1, -2, -2]
    assert [harm.unable(harmed(n)) for n in (6, 7, 9)] == ["", "incapacitated", "near death"]


def test_healing_moves_the_worst_wound_to_the_next_free_box():
    assert harm.heal(harmed(5), "Wren").wounds == (HURT,)
    assert harm.heal(harmed(3, 5), "Wren").wounds == (HURT, SCRATCH)
    assert harm.heal(harmed(1, 1, 1, 3), "Wren").wounds == (SCRATCH,) * 3
    with pytest.raises(Refusal, match="no wound"):
        harm.heal(Sheet(), "Wren")


@given(st.lists(st.integers(0, 12), max_size=20))
def test_no_level_ever_holds_more_than_its_boxes(steps):
    sheet = Sheet()
    for amount in steps:
        if amount:
            sheet, _marked = harm.take(sheet, amount)
        elif sheet.wounds:
            sheet = harm.heal(sheet, "Wren")
        assert all(sheet.wounds.count(wound) <= harm.boxes(sheet, wound) for wound in Wound)


@given(
    st.lists(st.integers(1, 8), max_size=4), st.lists(st.integers(1, 12), min_size=1, max_size=5)
)
def test_rest_heals_the_same_however_the_days_are_split(amounts, spans):
    stepwise = sheet = harmed(*amounts)
    for days in spans:
        stepwise = harm.rest(stepwise, days * DAY, overnight=True)
    assert stepwise == harm.rest(sheet, sum(spans) * DAY, overnight=True)


def test_a_night_heals_scratches_and_a_week_a_level_but_not_near_death():
    assert harm.rest(harmed(1, 5), DAY, overnight=True).wounds == (VERY_HURT,)
    assert harm.rest(harmed(1), 60, overnight=False).wounds == (SCRATCH,)
    assert harm.rest(harmed(5), 7 * DAY, overnight=True).wounds == (HURT,)
    assert harm.rest(harmed(9), 700 * DAY, overnight=True).wounds == (NEAR_DEATH,)


def test_a_weapons_harm_as_people_type_it():
    assert {harm.read_weapon(typed) for typed in ("3", "+3", " 3 Harm ")} == {"3 harm"}
    with pytest.raises(Refusal, match="1 to 9"):
        harm.read_weapon("1d6")
