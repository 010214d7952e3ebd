"""The odds, against icepool and against every way in which the roller's dice can fall."""

import math
import operator
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from icepool import d4, d6

from rules.dice import polynomial
from rules.dice.distribution import Distribution
from rules.dice.notation import parse
from rules.dice.odds import MOST_STEPS, distribution, odds_of, quick_chance
from rules.dice.rolling import roll_all
from rules.dice.work import Budget, OverBudget
from rules.refusal import Refusal
from tests.support.notation import any_text, formulas, pools

OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "//": operator.floordiv,
    "%": operator.mod,
}


def odds(roll):
    return odds_of([roll])[0]


def read(typed):
    return parse(typed).rolls[0]


def legal(typed):
    try:
        return read(typed)
    except Refusal:
        reject()


def chances(ways):
    whole = sum(ways.values())
    return {outcome: Fraction(weight, whole) for outcome, weight in ways.items() if weight}


def totals_of(roll, depth):
    return chances(distribution(roll.formula, depth).ways)


def scored(term, values):
    ordered = sorted(values)
    for drops, highest, number in term.keeps:
        ordered.sort(reverse=highest)
        ordered = ordered[number:] if drops else ordered[:number]
    if term.hits:
        return sum(v in term.hits for v in ordered) - sum(v in term.misses for v in ordered)
    return sum(ordered)


def by_icepool(pool, depth):
    die = icepool.d(pool.sides)
    if 0 < len(pool.reroll) < pool.sides:  # icepool cannot reroll every face
        rerolled = [face for face in die if face in pool.reroll]
        die = die.reroll(rerolled, depth="inf" if pool.until_clear else 1)

    def throws(left):
        def after(face):
            if left and face in pool.explode:
                return throws(left - 1).map(lambda rest: (face, *rest), star=False)
            return (face,)

        return die.map(after)

    def values(faces):
        worth = [faces[0], *(face - pool.penetrates for face in faces[1:])]
        worth = [sum(worth)] if pool.compounds else worth
        return tuple(sorted(min(max(v, pool.least or 0), pool.greatest or 999) for v in worth))

    one = throws(depth).map(values, star=False)
    hands = icepool.reduce(lambda some, more: tuple(sorted(some + more)), [one] * pool.number)
    return hands.map(lambda hand: scored(pool, hand), star=False)


@settings(max_examples=400, derandomize=True)
@given(pools(), st.integers(1, 2))
def test_any_pool_agrees_with_icepool(typed, depth):
    roll = legal(typed)
    assert totals_of(roll, depth) == chances(by_icepool(roll.formula.terms[0], depth))


@settings(max_examples=60, derandomize=True)
@given(
    st.lists(st.sampled_from(["d4", "d6!", "2d3", "3", "d4-3"]), min_size=2, max_size=4),
    st.sampled_from(["", "kh1", "kl2", "dl1", "dh1", "dl1dh1"]),
    st.sampled_from(["", "t3", "t<>2", "t4f<=1"]),
)
def test_any_group_agrees_with_icepool(members, keep, count):
    roll = legal(f"{{{','.join(members)}}}{keep}{count}")
    dice = {"d4": d4, "d6!": d6.explode(depth=1), "2d3": 2 @ icepool.d3, "3": 3, "d4-3": d4 - 3}
    group = roll.formula.terms[0]
    expected = icepool.map(lambda *totals: scored(group, totals), *map(dice.get, members))
    assert totals_of(roll, 1) == chances(expected)


@given(pools(), st.sampled_from(list(OPERATIONS)), st.integers(1, 4), st.integers(1, 12))
def test_arithmetic_agrees_with_icepool(typed, symbol, number, sides):
    roll = legal(f"(3-{typed}) {symbol} {number}d{sides} - 2")
    pool = by_icepool(roll.formula.terms[0], 1)
    expected = OPERATIONS[symbol](3 - pool, number @ icepool.d(sides)) - 2
    assert totals_of(roll, 1) == chances(expected)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("40d7", lambda: 40 @ icepool.d(7)),
        ("30d10kh12", lambda: icepool.d10.highest(30, 12)),
        ("12d20dh3", lambda: icepool.d20.lowest(12, 9)),
        ("60d10t8f1", lambda: 60 @ icepool.d10.map(lambda face: (face >= 8) - (face == 1))),
        ("25d6ro1", lambda: 25 @ icepool.d6.reroll([1], depth=1)),
        ("6d6!", lambda: 6 @ icepool.d6.explode(depth=4)),
        ("6d10!kh3", lambda: icepool.d10.explode_to_pool(6, depth=4).highest(3).sum()),
        ("9d20-7d12", lambda: 9 @ icepool.d20 - 7 @ icepool.d12),
        ("5d10!!kh3", lambda: icepool.d10.explode(depth=4).highest(5, 3)),
        ("9d8dl2dh3", lambda: icepool.d8.pool(9)[2:-3].sum()),
        ("5d6!dl1dh1", lambda: d6.explode_to_pool(5, depth=4)[1:-1].sum()),
        ("8d6min2", lambda: 8 @ d6.clip(2)),
        ("(1d4)d6!", lambda: d4 @ d6.explode(depth=4)),
        ("(d4-1)d(d6)", lambda: icepool.map(lambda n, sides: n @ icepool.d(sides), d4 - 1, d6)),
        ("(d4+1)d6kh2", lambda: (d4 + 1).map(lambda n: d6.highest(n, 2))),
        ("{4d6,4d6,4d6,4d6,4d6,4d6}dl1", lambda: (4 @ d6).highest(6, 5)),
        (
            "max(d4, 2d6, 3) - min(d4, d6)",
            lambda: icepool.highest(d4, 2 @ d6, 3) - icepool.lowest(d4, d6),
        ),
        ("abs(d4-d6)", lambda: abs(d4 - d6)),
        ("ceil(3d6/d4)", lambda: icepool.map(lambda a, b: math.ceil(a / b), 3 @ d6, d4)),
        ("round(d6/4+d4/2)", lambda: icepool.map(lambda a, b: int(a / 4 + b / 2 + 0.5), d6, d4)),
        ("floor(-1d6/4)", lambda: -d6 // 4),
        ("7dFkh4", lambda: (icepool.d3 - 2).highest(7, 4)),
    ],
)
def test_larger_rolls_agree_with_icepool(typed, expected):
    assert totals_of(read(typed), 4) == chances(expected())


class Unscripted(Exception):
    pass


class Exactly:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, count, sides):
        if len(self.faces) < count:
            raise Unscripted(sides)
        return [self.faces.pop(0) for _ in range(count)]


def every_result(typed, faces=(), chance=Fraction(1)):
    try:
        yield roll_all(parse(typed), Exactly(faces))[0], chance
    except Unscripted as wanted:
        [sides] = wanted.args
        for face in range(1, sides + 1):
            yield from every_result(typed, (*faces, face), chance / sides)


@pytest.mark.parametrize(
    "typed",
    [
        "4dF adv",
        "4dF dis+1",
        "3d4ro<=2kl2",
        "d6 adv*d3-d4/2",
        "3d6dl1t5f<=2",
        "3d6t6f1",
        "3d6>=5",
        "{d4,d6}>=3",
        "{d4,d3,2}dl1t3f<=2",
        "(d3)d4t4f1",
        "(d3-1)d4dl1",
        "(d2)d4>=3",
        "4d4min2dl1dh1",
        "ceil(d6/d3)",
    ],
)
def test_the_odds_are_those_of_the_roller(typed):
    roll, totals, botch, any_die = read(typed), Counter(), 0, 0
    for result, chance in every_result(typed):
        totals[result.total] += chance
        botch += chance * result.botched
        any_die += chance * bool(result.showing(roll.also_counts))
    found = odds(roll)
    assert chances(found.distribution.ways) == totals
    assert (found.botch or 0, found.any_die or 0) == (botch, any_die)


def test_a_summary():
    found = odds(read("3d6 vs 11"))
    assert (found.success, found.distribution.mean) == (Fraction(1, 2), Fraction(21, 2))
    assert found.distribution.middle(Fraction(1, 10)) == (7, 14)


@pytest.mark.parametrize(("typed", "depth"), [("3d6", 0), ("d6!", 7), ("d2!", 19), ("100d6!", 10)])
def test_explosions_are_followed_until_one_roll_in_a_million_is_left(typed, depth):
    assert odds(read(typed)).depth == depth


@pytest.mark.parametrize(
    "typed", ["100d100", "50d10kh25", "1000d6", "100d6dl1", "10d10!kh5", "50d10!t8f1", "d100000"]
)
def test_large_but_ordinary_odds_are_affordable(typed):
    assert odds(read(typed)).distribution.mean > 0


@pytest.mark.parametrize(
    "typed",
    [
        "10000d1000000",
        "1000d100kh500",
        "d10000*d10000",
        "100d6!dl1",
        "(d10000)d10000",
        "{d999999,d999999,d999999}kh2",
        "d1000000!>=2",
        "10000dFkh5000",
    ],
)
def test_costly_odds_are_refused_by_counting_ahead(typed):
    with pytest.raises(OverBudget, match="over a second") as over:
        odds(read(typed))
    assert over.value.needed > MOST_STEPS
    assert quick_chance(read(f"{typed} vs 5")).chance is None


def test_a_budget_is_shared_by_rolls_and_ends_with_its_block():
    rolls = parse("20d20; 20d20").rolls
    with (one := Budget(MOST_STEPS)):
        distribution(rolls[0].formula, 0)
    with pytest.raises(OverBudget), Budget(one.spent * 1.5):
        [distribution(roll.formula, 0) for roll in rolls]
    assert Distribution.dice(40, 20).mean == 420


def test_a_possible_division_by_zero_has_no_odds():
    with pytest.raises(Refusal, match="zero"):
        odds(read("d6/(d4-1)"))
    assert quick_chance(read("d6/(d4-1) vs 2")).chance is None


@settings(max_examples=300, derandomize=True)
@given(any_text | formulas)
def test_any_text_gives_odds_or_a_refusal(typed):
    try:
        for found in odds_of(parse(typed).rolls, 50_000):
            assert all(total == int(total) for total in found.distribution.ways)
    except Refusal:
        pass


@given(st.dictionaries(st.integers(-5, 9), st.integers(1, 50), min_size=1), st.integers(0, 30))
def test_repeating_any_die_agrees_with_icepool(ways, times):
    assert chances(Distribution(ways).repeated(times).ways) == chances(times @ icepool.Die(ways))


@pytest.mark.parametrize(("a", "b"), [(3**200_000, 7**150_000), (5**20_000, 3**600_000)], ids="ab")
def test_a_long_multiplication_in_pieces(a, b):
    assert polynomial.multiply(a, b) == polynomial.multiply(b, a) == a * b


@pytest.mark.parametrize(
    "typed",
    ["2000d100", "d1000000", "100d100+100d100", "50d100*50d100", "(d100)d100", "99d20dl9dh9"],
)
def test_odds_that_would_be_refused_are_not_offered(typed):
    [roll] = parse(f"{typed} vs 5").rolls
    assert not quick_chance(roll).worth_asking
    with pytest.raises(OverBudget):
        odds_of([roll])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.integers(10, 400),
    st.sampled_from([6, 10, 20, 100, 1000]),
    st.sampled_from(["", "kh9", "dl2", "!", "!!", "ro1", "t5f1", "!t5f1", "min3", "kh5t5f1"]),
)
def test_odds_that_are_offered_can_be_had(number, sides, modifier):
    [roll] = parse(f"{number}d{sides}{modifier} vs 5").rolls
    if quick_chance(roll).worth_asking:
        assert odds_of([roll])[0].success is not None
