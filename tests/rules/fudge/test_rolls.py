"""Fudge Powered by the Apocalypse: the spread, the dice, the ladder and Fudge points."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.dice.fudge import Edge
from rules.fudge import aid, creation, points, rolls, stunts
from rules.fudge.creation import SPREAD
from rules.fudge.outcomes import OUTCOMES, Outcome
from rules.fudge.sheet import LastStunt, Sheet
from rules.fudge.traits import Approach, Role, read_level, read_rolled
from rules.ladder import Level
from rules.modifiers import NO_MODIFIERS, Modifier
from rules.refusal import Refusal
from tests.support.dice import ScriptedDice, fudge_dice

TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB = Level
STARTING = [MEDIOCRE, FAIR, FAIR, FAIR, GOOD, GREAT]


def attempt(level, edge=None, sheet=None, rule="advantage"):
    given = [Modifier("", edge)] if edge else []
    given += aid.waiting(sheet, rule, name_of=str) if sheet else []
    return rolls.attempt(sheet, level, None, given)


def rolled(level, faces, edge=None, sheet=None, rule="advantage"):
    return rolls.roll(fudge_dice(faces), attempt(level, edge, sheet, rule)).result


@given(st.sampled_from(Role), st.permutations(Approach), st.sets(st.sampled_from(SPREAD)))
def test_every_new_character_has_the_one_starting_spread(role, order, levels):
    chosen = dict(zip(levels, order, strict=False))
    sheet = creation.new_sheet(role, chosen, FAIR)
    assert sorted(sheet.ratings.values()) == STARTING
    assert all(sheet.rating(approach) == level for level, approach in chosen.items())


def test_a_role_alone_is_great_at_what_it_relies_on_and_no_two_builds_are_alike():
    sheets = [creation.new_sheet(role, {}, FAIR) for role in Role]
    best = [sheet.best for sheet in sheets]
    assert best == ["Forceful", "Quick", "Forceful", "Clever", "Careful", "Flashy"]
    assert len({tuple(sheet.ratings.values()) for sheet in sheets}) == 6


def test_one_approach_cannot_fill_two_places():
    with pytest.raises(Refusal, match="both Great and Mediocre"):
        creation.new_sheet(None, {GREAT: Approach.QUICK, MEDIOCRE: Approach.QUICK}, FAIR)


def test_a_late_role_rates_a_blank_sheet_but_leaves_chosen_ratings_alone():
    assert creation.take_role(Sheet(), Role.SMART).clever == GREAT
    chosen = creation.new_sheet(None, {GREAT: Approach.SNEAKY}, FAIR)
    assert creation.take_role(chosen, Role.SMART).ratings == chosen.ratings


@given(st.sampled_from(SPREAD), st.sampled_from(Approach))
def test_rearranging_keeps_the_spread(level, approach):
    sheet = creation.new_sheet(Role.FAST, {}, FAIR)
    if sheet.rating(approach) != level:
        sheet = creation.rearrange(sheet, level, approach)
    assert sheet.rating(approach) == level
    assert sorted(sheet.ratings.values()) == STARTING


def test_ordinary_dice_read_as_minus_blank_and_plus():
    faces = [
        rolls.throw(ScriptedDice(pip), NO_MODIFIERS, d6=True).dice.faces[0] for pip in range(1, 7)
    ]
    assert faces == [-1, -1, 0, 0, 1, 1]


def test_the_ladder_ends_at_superb_and_terrible():
    assert rolled(GREAT, "++++") is SUPERB
    assert rolled(MEDIOCRE, "----") is TERRIBLE


def test_the_dice_are_added_before_the_ends_apply():
    assert rolled(GREAT, "++--") is GREAT


def test_the_three_outcomes():
    full, partial, failure = Outcome
    assert [OUTCOMES[level] for level in Level] == [failure] * 3 + [partial] * 2 + [full] * 2


@pytest.mark.parametrize(
    ("faces", "edge", "result"),
    [
        ("++-0", None, GOOD),
        ("++-0", Edge.ADVANTAGE, GREAT),
        ("++-0", Edge.DISADVANTAGE, FAIR),
        ("+000", Edge.ADVANTAGE, GOOD),
    ],
)
def test_an_edge_ignores_one_die_if_there_is_one_to_ignore(faces, edge, result):
    assert rolled(FAIR, faces, edge) is result


OUT_OF_81 = {  # with Disadvantage, plain, with Advantage
    GREAT: [(32, 40, 9), (50, 26, 5), (66, 14, 1)],
    GOOD: [(15, 39, 27), (31, 35, 15), (49, 27, 5)],
    FAIR: [(5, 27, 49), (15, 35, 31), (27, 39, 15)],
    MEDIOCRE: [(1, 14, 66), (5, 26, 50), (9, 40, 32)],
}


@pytest.mark.parametrize("level", OUT_OF_81)
def test_all_81_rolls_match_the_stated_chances(level):
    edges = Edge.DISADVANTAGE, None, Edge.ADVANTAGE
    for edge, expected in zip(edges, OUT_OF_81[level], strict=True):
        seen = Counter(OUTCOMES[rolled(level, faces, edge)] for faces in product("-0+", repeat=4))
        assert tuple(seen[outcome] for outcome in Outcome) == expected
        assert list(rolls.chances(attempt(level, edge)).values()) == [
            Fraction(n, 81) for n in expected
        ]


def test_advantages_do_not_stack_and_a_disadvantage_cancels_them():
    aided = Sheet(aided_by="Hollis")
    assert rolled(FAIR, "--+0", Edge.ADVANTAGE, aided) is FAIR
    assert rolled(FAIR, "--+0", Edge.DISADVANTAGE, aided) is MEDIOCRE
    assert rolled(FAIR, "--+0", Edge.ADVANTAGE, aided.but(hindered_by="Ogre")) is MEDIOCRE


def test_numeric_aid_is_plus_one_and_hindrance_minus_two():
    aided, hindered = Sheet(aided_by="Hollis"), Sheet(hindered_by="Ogre")
    assert rolled(FAIR, "0000", sheet=aided, rule="numeric") is GOOD
    assert rolled(FAIR, "0000", sheet=hindered, rule="numeric") is POOR
    assert rolled(FAIR, "0000", sheet=aided.but(hindered_by="Ogre"), rule="numeric") is MEDIOCRE


def test_a_point_shifts_a_roll_once_and_never_past_superb():
    shifted = points.shift(LastStunt(result=GOOD))
    assert shifted.result is GREAT
    with pytest.raises(Refusal, match="only one"):
        points.shift(shifted)
    with pytest.raises(Refusal, match="already Superb"):
        points.shift(LastStunt(result=SUPERB))


def test_each_stunt_and_outcome_has_a_prompt_of_its_own():
    prompts = {stunts.prompt(s, outcome) for s in [*stunts.BASIC, None] for outcome in Outcome}
    assert len(prompts) == 7 * 3


@pytest.mark.parametrize("typed", ["Mediocre", " MEDIOCRE ", "med", "-1", "−1"])
def test_a_ladder_word_as_people_type_it(typed):
    assert read_level(typed) is read_rolled(typed) is MEDIOCRE


def test_a_sheet_is_stored_in_words_and_rejects_what_is_off_the_ladder():
    sheet = creation.new_sheet(Role.FAST, {}, GOOD).but(last_roll=LastStunt(result=POOR))
    assert '"quick":"Great"' in sheet.model_dump_json()
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
    assert Sheet(quick="superb").quick is SUPERB
    for wrong in ("Legendary", 4, True, None, [], "Quick"):
        with pytest.raises(ValidationError, match="a rating is one of Superb"):
            Sheet(quick=wrong)


@pytest.mark.parametrize("stunt", stunts.BASIC)
def test_every_other_name_means_its_stunt(stunt):
    for name in stunts.OTHER_NAMES[stunt]:
        for typed in (name, name.upper(), name.replace(" and ", " & ")):
            assert stunts.read_stunt(typed, (), "stunt") == stunt
            assert stunts.read_roll(f"quick {typed}", ()) == f"Quick {stunt}"
            assert stunts.read_roll(f"{typed}, Quick", ()) == f"Quick {stunt}"


def test_a_tables_own_stunt_keeps_a_name_that_a_basic_one_also_has():
    assert stunts.read_stunt("volley", ["Volley"], "stunt") == "Volley"
    assert stunts.read_stunt("def", [], "stunt") == "Defend"
    assert stunts.read_stunt("defy", [], "stunt") == "Focus"


def test_a_roll_uses_up_its_aid_and_begins_play():
    after = rolls.after(Sheet(aided_by="#a", hindered_by="#b"), LastStunt(result=GOOD))
    assert after == Sheet(in_play=True, last_roll=LastStunt(result=GOOD))


def test_a_point_changes_the_outcome_only_from_mediocre_or_good():
    helped = [each for each in Level if points.changes_the_outcome(LastStunt(result=each))]
    assert helped == [MEDIOCRE, GOOD]
