"""Role stunts and their prerequisites."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.fudge import advancement
from rules.fudge.sheet import Sheet
from rules.fudge.starter_trees import starter_trees
from rules.fudge.traits import Role
from rules.fudge.trees import RoleStunt, Trees
from rules.refusal import Refusal


def fast(name, *requires):
    return RoleStunt(name=name, role=Role.FAST, requires=requires)


DASH, DUCK, BLUR = fast("Dash"), fast("Duck and Weave"), fast("Blur", "Dash", "Duck and Weave")
BOOK = Trees().written(DASH).written(DUCK).written(BLUR)


def test_a_stunt_is_learned_by_its_role_after_its_prerequisites():
    with pytest.raises(Refusal, match="Only a Fast character"):
        advancement.learn(Sheet(role=Role.TOUGH), DASH)
    sheet = advancement.learn(Sheet(role=Role.FAST), DASH)
    with pytest.raises(Refusal, match="Blur needs Duck and Weave first"):
        advancement.learn(sheet, BLUR)
    sheet = advancement.learn(advancement.learn(sheet, DUCK), BLUR)
    with pytest.raises(Refusal, match="needed for Blur"):
        advancement.forget(sheet, "Dash", BOOK)
    assert advancement.forget(sheet, "Blur", BOOK).role_stunts == ("Dash", "Duck and Weave")


@pytest.mark.parametrize(
    "typed", ["Dash, Duck and Weave", "dash;duck", "DASH + duck,", "dash and duck"]
)
def test_prerequisites_as_people_type_them(typed):
    assert BOOK.read_prerequisites(typed) == ("Dash", "Duck and Weave")


@pytest.mark.parametrize(
    ("stunt", "reason"),
    [
        (fast("Dash", "Blur"), "would need itself"),
        (fast("Dash", "Dash"), "would need itself"),
        (DASH.but(role=Role.TOUGH), "Blur is a Fast stunt"),
        (fast("Shrug", "Dash").but(role=Role.TOUGH), "Dash is a Fast stunt"),
        (fast("attack"), "already means something"),
        (fast("Hop, Skip"), "comma"),
    ],
)
def test_what_would_break_a_tree_is_refused(stunt, reason):
    with pytest.raises(Refusal, match=reason):
        BOOK.written(stunt)


def test_a_prerequisite_cannot_be_removed_from_under_a_stunt():
    with pytest.raises(Refusal, match="Dash leads to Blur"):
        BOOK.without(DASH)
    assert BOOK.without(BLUR).without(DASH).stunts == (DUCK,)


def test_a_role_has_room_for_twenty():
    full = Trees(stunts=[fast(f"Trick {number}") for number in range(20)])
    assert full.written(fast("Trick 3", "Trick 1")).named("trick 3").requires == ("Trick 1",)
    with pytest.raises(Refusal, match="20 stunts at most"):
        full.written(DASH)


NAMES = st.sampled_from("ABCDE")


@given(st.lists(st.tuples(NAMES, st.lists(NAMES, max_size=3)), max_size=25))
def test_whatever_is_written_every_stunt_is_shown_once_and_can_be_learned(edits):
    book = Trees()
    for name, requires in edits:
        with contextlib.suppress(Refusal):
            book = book.written(fast(name, *book.read_prerequisites(",".join(requires))))
    names = sorted(stunt.name for stunt in book.stunts)
    assert sorted(stunt.name for _depth, stunt in book.outline(Role.FAST)) == names
    sheet = Sheet(role=Role.FAST)
    for _ in names:
        sheet = advancement.learn(
            sheet, next(s for s in book.stunts if not advancement.learn_obstacle(sheet, s))
        )
    assert sorted(sheet.role_stunts) == names


@pytest.mark.parametrize("role", Role)
def test_each_role_starts_with_two_branches_of_three_different_effects(role):
    outline = list(starter_trees().outline(role))
    assert [depth for depth, _ in outline] == [0, 1, 2, 0, 1, 2]
    assert all(stunt.text for _, stunt in outline)
    assert len({stunt.effect for _, stunt in outline} - {None}) == 6


def test_a_tables_stunt_replaces_its_namesake_and_strands_nothing():
    own = Trees(stunts=[fast("Haymaker"), fast("Slip Aside")])
    both = own.beside(starter_trees())
    assert both.named("haymaker").role is Role.FAST
    assert both.named("Follow Through") is None
    assert both.named("By a Whisker").requires == ("Slip Aside",)
    assert sum(len(list(both.outline(role))) for role in Role) == len(both.stunts)
