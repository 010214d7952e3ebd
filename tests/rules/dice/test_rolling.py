import pytest

from rules.dice import fudge
from rules.dice.fudge import Edge
from rules.dice.notation import parse
from rules.dice.rolling import roll_all
from tests.support.dice import ScriptedDice

MINUS, BLANK, PLUS = 1, 2, 3


def rolled(typed, *faces):
    """The one result of a roll that takes exactly those faces."""
    dice = ScriptedDice(*faces)
    [result] = roll_all(parse(typed), dice)
    assert sum(len(thrown.faces) for thrown in result.thrown) == len(faces)
    return result


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("4d6k3", [1, 3, 5, 6], 14),
        ("4d6d1", [1, 3, 5, 6], 14),
        ("4d6kl1", [3, 1, 5, 6], 1),
        ("4d6dh1", [6, 3, 6, 1], 10),
        ("4dF+1", [PLUS, PLUS, BLANK, MINUS], 2),
        ("4dF adv", [PLUS, MINUS, MINUS, BLANK], 0),
        ("4dF adv", [PLUS, PLUS, BLANK, BLANK], 2),
        ("4dF dis", [PLUS, PLUS, BLANK, MINUS], 0),
        ("3dFkh2", [MINUS, PLUS, BLANK], 1),
        ("d20+5 adv", [4, 17], 22),
        ("d20 dis", [4, 17], 4),
        ("3d6!", [6, 2, 3, 6, 1], 18),
        ("3d6 ! ouch", [6, 2, 3], 11),
        ("2d6!5", [6, 5, 2], 13),
        ("2d6!kh2", [6, 1, 4], 10),
        ("2d6!dl1", [6, 1, 4], 10),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6rr1", [1, 4, 1, 1, 2], 6),
        ("1d6ro1!", [1, 6, 1, 1], 7),
        ("3d6ro1kl1", [1, 5, 6, 4], 4),
        ("2d10t8", [10, 3], 1),
        ("3d10!t8", [10, 3, 8, 9], 3),
        ("3d10kh2t8f1", [1, 8, 2], 1),
        ("1d20+-5", [9], 4),
        ("1d20+08", [9], 17),
        ("25-3d6", [1, 2, 3], 19),
        ("3d6x10", [1, 2, 3], 60),
        ("2+3d6x10", [1, 2, 3], 62),
        ("(2+d6)*d4-1-1", [3, 2], 8),
        ("d8/2", [7], 3),
        ("-1d8/2", [7], -4),
        ("3d6!!kh2", [6, 5, 6, 1, 6, 2], 21),
        ("2d6!!t8", [6, 6, 2, 1], 1),
        ("1d6ro1!!", [6, 1, 3], 9),
        ("2d6!p", [6, 2, 6, 1], 13),
        ("2d6!!pkl1", [6, 6, 4, 1], 6),
        ("3d6min3max5", [1, 4, 6], 12),
        ("1d6!max4", [6, 2], 6),
        ("5d6dl1dh1", [1, 6, 3, 4, 2], 9),
        ("5d6kh3dh1", [1, 6, 3, 4, 2], 7),
        ("3d6t<>3", [1, 3, 6], 2),
        ("{d8!, d6!}kh1+1", [7, 6, 3], 10),
        ("(d4, 2d6)kl1", [4, 1, 2], 3),
        ("{d4, d6, 3}", [1, 2], 6),
        ("{2d6, 2d6, d4}t7f1", [3, 4, 6, 6, 1], 1),
        ("ceil(d8/2)", [7], 4),
        ("floor(d8/2 + d8/2)", [7, 1], 4),
        ("round(d8/2) + d8/2", [5, 5], 5),
        ("ceil(d8//2)", [7], 3),
        ("abs(d4-d8)%3", [1, 8], 1),
        ("max(d4, d6, 2) - min(d4, 3)", [1, 1, 4], -1),
        ("(d4)d6", [2, 5, 6], 11),
        ("(d4-1)d6dl1", [1], 0),
        ("(d4)d(d6)kh1", [2, 3, 1, 3], 3),
        ("4dF Good", [PLUS, BLANK, BLANK, BLANK], 2),
        ("1-d8/2", [7], -2),
    ],
)
def test_totals(typed, faces, total):
    assert rolled(typed, *faces).total == total


@pytest.mark.parametrize(
    ("faces", "total", "botched"),
    [([1, 1, 8, 3, 4], -1, False), ([1, 2, 3, 4, 5], -1, True), ([2, 2, 3, 4, 5], 0, False)],
)
def test_a_botch_is_a_one_with_no_success_rolled(faces, total, botched):
    result = rolled("5d10t8f1", *faces)
    assert (result.total, result.botched) == (total, botched)


@pytest.mark.parametrize(
    ("typed", "faces", "success"),
    [
        ("4d6>=15", [4, 4, 4, 3], True),
        ("4d6 vs 15", [4, 4, 4, 2], False),
        ("4d6>15", [4, 4, 4, 3], False),
        ("1d20+5>=15", [10], True),
        ("d20>=15", [15], True),
        ("2d20kh1>=15", [15, 2], True),
        ("4dF>=1", [PLUS, BLANK, BLANK, BLANK], True),
        ("2d6 vs 5", [2, 3], True),
        ("d%<=40", [40], True),
        ("d%<40", [40], False),
        ("3d10t8 vs 2", [8, 9, 1], True),
    ],
)
def test_a_target_is_for_the_total(typed, faces, success):
    result = rolled(typed, *faces)
    assert result.success is success
    assert not result.roll.also_counts


def test_a_bare_pool_with_a_comparison_has_both_readings():
    result = rolled("6d10>=7", 7, 9, 6, 5, 4, 3)
    assert (result.total, result.success) == (34, True)
    assert result.showing(result.roll.also_counts) == 2


def test_an_edge_ignores_only_the_first_die_of_its_sign():
    roll = fudge.roll(ScriptedDice(PLUS, MINUS, MINUS, PLUS), Edge.ADVANTAGE)
    assert (roll.faces, roll.ignored, roll.total) == ((1, -1, -1, 1), 1, 1)
