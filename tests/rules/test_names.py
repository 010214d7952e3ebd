import pytest

from rules import names
from rules.refusal import Refusal
from rules.text import fold, tidy


@pytest.mark.parametrize(
    "name",
    ["", "\u3164", "\u2800 \u2800", "\uffa0\u200d", "\u115f\u1160", "\ufe0f", "\u034f\u17b4"],
)
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(Refusal, match="blank"):
        tidy(name, "A name")


@pytest.mark.parametrize("name", ["🔥", "⠁", "한", "कि", "?"])
def test_any_name_that_can_be_seen_will_do(name):
    assert tidy(name, "A name") == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("bjorn", "Bjørn"),
        ("lukasz", "Łukasz"),
        ("aethel", "Æthelred"),
        ("thordis", "Þórdís"),
        ("dorde", "Đorđe"),
        ("yildiz", "Yıldız"),
        ("strasse", "Straße"),
        ("vex", "Vex\u3164"),
    ],
)
def test_a_name_is_found_from_a_plain_keyboard(typed, name):
    assert names.find(typed, ["Other", name], "character") == name
    assert names.narrow(typed, ["Other", name]) == [name]


def test_the_very_spelling_wins():
    assert [names.matches(typed, ["Bjørn", "Bjorn"]) for typed in ("bjorn", "BJØRN")] == [
        ["Bjorn"],
        ["Bjørn"],
    ]


def test_names_fold_as_the_database_holds_them():
    assert fold("Bjørn Łukasz  Zoë’s") == "bjørn łukasz zoe's"


def test_a_slip_is_nearer_than_a_name_that_is_only_part_of_the_text():
    assert names.nearest("rol", ["r", "roster", "roll"]) == "roll"
    assert names.nearest("frobnicate", ["r", "help"]) is None
    assert names.nearest("Fence the ring", ["Diva", "Fence"]) == "Fence"
