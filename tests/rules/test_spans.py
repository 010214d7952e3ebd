from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import spans
from rules.refusal import Refusal
from rules.spans import DAY, HOUR


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("8h", 8 * HOUR),
        (" 3  Days ", 3 * DAY),
        ("1h30", 90),
        ("1h30m", 90),
        ("2 days, 4 hours and 5 min.", 2 * DAY + 4 * HOUR + 5),
        ("1,5 h", 90),
        ("half an hour", 30),
        ("a week later", 7 * DAY),
        ("+two nights", 2 * DAY),
        ("in 1h30m", 90),
        ("for 10 minutes", 10),
        ("an hour and a half", 90),
        ("two and a half days", 60 * HOUR),
        ("600 seconds", 10),
        ("for 1:30", 90),
        ("2d4h30m", 2 * DAY + 4 * HOUR + 30),
    ],
)
def test_a_span_is_read_as_people_type_it(typed, minutes):
    assert spans.read(typed) == minutes


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("-3 days", "only goes forward"),
        ("−3 days", "only goes forward"),
        ("3 days ago", "only goes forward"),
        ("3", "3 what"),
        ("0h", "from 1 second"),
        ("1d4 hours", "Dice cannot be rolled"),
        ("1:30", "Write 1 hour 30 minutes"),
        ("tomorrow at 9am", "is a time of day"),
        ("101 years", "to 100 years"),
        ("1 day -2h", "not a span"),
        ("1,000 days", "not a span"),
        ("soon", "not a span"),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, reason):
    with pytest.raises(Refusal, match=reason):
        spans.read(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "text"),
    [
        ("1d4 hours", [3], "3 hours"),
        ("for 2D6+1 days", [2, 5], "for 8 days"),
        ("d6 x 10 minutes", [4], "40 minutes"),
        ("1d4-2 rounds", [1], "1 rounds"),
        ("2d 4h", [], "2d 4h"),
    ],
)
def test_dice_in_a_span_are_rolled(typed, faces, text):
    dice = SimpleNamespace(roll=lambda _count, _sides: faces)
    assert spans.rolled(typed, dice)[0] == text


def test_what_could_be_dice_or_days_is_not_rolled():
    with pytest.raises(spans.Ambiguous, match="1 day 4 hours or 1d4 hours"):
        spans.rolled("1d4h", dice=None)


@given(st.integers(1, 999 * DAY))
def test_a_written_span_reads_back(minutes):
    assert spans.read(spans.written(minutes)) == minutes
