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
        ("0h", "from 1 minute"),
        ("101 years", "to 100 years"),
        ("1 day -2h", "not a span"),
        ("1,000 days", "not a span"),
        ("soon", "not a span"),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, reason):
    with pytest.raises(Refusal, match=reason):
        spans.read(typed)


@given(st.integers(1, 999 * DAY))
def test_a_written_span_reads_back(minutes):
    assert spans.read(spans.written(minutes)) == minutes
