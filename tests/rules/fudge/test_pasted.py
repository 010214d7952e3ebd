"""Approaches as people paste them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.fudge.pasted import read_approaches
from rules.refusal import Refusal

NIMBLE = {"Careful": 0, "Clever": 1, "Flashy": 0, "Forceful": -1, "Quick": 2, "Sneaky": 1}


@pytest.mark.parametrize(
    ("text", "from_fate"),
    [
        ("Careful +1, Clever +2, Flashy +1, Forceful +0, Quick +3, Sneaky +2", True),
        ("+3 Quick +2 Clever, Sneaky +1 Careful, Flashy +0 Forceful", True),
        ("1 2 1 0 3 2", True),
        (
            (
                "Wren High Concept: Good thief **Approaches** Good (+3): Quick Fair (+2): Clever"
                " and Sneaky Average (+1): Careful, Flashy Mediocre (+0): Forceful Stunts: +2"
            ),
            True,
        ),
        (
            (
                "Careful: Average (+1) Clever: Fair (+2) Flashy: Average (+1) Forceful: Mediocre"
                " (+0) Quick: Good (+3) Sneaky: Fair (+2) Refresh: 3"
            ),
            True,
        ),
        ("Quick Good; Clever, Sneaky Fair; Careful, Flashy Average; Forceful Mediocre", True),
        ("Great Quick, Good Clever, Sneaky, Fair Careful, Flashy, Mediocre Forceful", False),
        ("careful 0 clever +1 flashy 0 force −1 quick +2 sneaky +1", False),
    ],
)
def test_either_ladder_is_read_in_numbers_or_words(text, from_fate):
    assert read_approaches(text) == (NIMBLE, from_fate)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Carful +3", "Did you mean Careful"),
        ("Quick +2, Sneaky", "Sneaky needs one rating"),
        ("Quick +2, Quick +1", "Quick needs one rating"),
        ("Quick +9", "off the ladder"),
        ("3 2 1", "has no approach"),
    ],
)
def test_a_slip_is_named(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_approaches(text)


@given(st.lists(st.sampled_from(["Quick", "Clever", "Good", "Average", "+3", "-1", "(", "²", "x"])))
def test_any_text_is_ratings_or_a_refusal(pieces):
    try:
        block = read_approaches(" ".join(pieces))
    except Refusal:
        return
    assert block.ratings
