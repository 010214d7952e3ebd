"""Pools of d10s: what they roll, and their odds."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.dice.notation import parse
from rules.dice.odds import odds_of
from rules.refusal import Refusal
from rules.sparks import creation, d10, daring, health, rolls
from rules.sparks.dot_lines import read_dots
from rules.sparks.effects import read_effects
from rules.sparks.health import Wounds
from rules.sparks.house_rules import HouseRules
from rules.sparks.rolls import Attempt, contest_odds
from tests.support.dice import ScriptedDice


def spark(dots="wits 3, stamina 2, charisma 2, science 4"):
    blank = creation.new_sheet(draft=False)
    return creation.buy(blank, read_dots(blank, dots), HouseRules())


@pytest.mark.parametrize(
    ("faces", "willpower", "successes", "botched"),
    [
        ((9, 8, 1, 1, 1), False, 0, False),
        ((7, 3, 1), False, 0, True),
        ((7, 3, 1), True, 1, False),
        ((9, 1, 1), True, 1, False),
        ((10, 3), False, 1, False),
    ],
)
def test_ones_cancel_and_botch_only_when_nothing_succeeded(faces, willpower, successes, botched):
    rolled = d10.roll(ScriptedDice(*faces), len(faces), 8, willpower=willpower)
    assert (rolled.successes, rolled.botched, rolled.rerolls) == (successes, botched, ())


@pytest.mark.parametrize(("rerolls", "successes"), [((7,), 2), ((1,), 0), ((10, 10, 5), 3)])
def test_a_specialty_rolls_tens_again(rerolls, successes):
    rolled = d10.roll(ScriptedDice(10, 4, *rerolls), 2, 6, specialty=True)
    assert (rolled.successes, rolled.botched, rolled.rerolls) == (successes, False, rerolls)


@pytest.mark.parametrize(("count", "difficulty"), list(product([1, 2, 3], [2, 6, 10])))
def test_the_odds_are_those_of_every_possible_roll(count, difficulty):
    every = [d10.Roll(faces, difficulty) for faces in product(range(1, 11), repeat=count)]
    odds = d10.odds(count, difficulty)
    assert odds.success == Fraction(sum(each.successes > 0 for each in every), len(every))
    assert odds.botch == Fraction(sum(each.botched for each in every), len(every))
    mean = Fraction(sum(each.successes for each in every), len(every))
    assert d10.mean_successes(count, difficulty) == mean


@pytest.mark.parametrize(("count", "difficulty"), [(1, 6), (2, 10), (5, 8), (7, 2)])
def test_a_specialtys_odds_agree_with_icepool(count, difficulty):
    die = icepool.Die(
        [icepool.Again + 1, -1, *[int(f >= difficulty) for f in range(2, 10)]],
        again_depth=count + 1,
    )
    assert d10.odds(count, difficulty, True).success == (count @ die).probability(">=", 1)


@pytest.mark.parametrize(
    "typed",
    [
        "Wits + Science",
        " wits+SCIENCE ",
        "wit sci",
        "Wits, Science",
        "wits and science",
        "7",
        "7d10",
    ],
)
def test_a_pool_is_read_as_people_type_it(typed):
    assert rolls.attempt(spark(), typed, 6).dice == 7


@pytest.mark.parametrize(("typed", "dice"), [("wits + 2", 5), ("wits − 1", 2), ("int+sci-1", 4)])
def test_dice_can_be_added_or_taken_away(typed, dice):
    assert rolls.attempt(spark(), typed, 6).dice == dice


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "is not a pool"),
        ("+", "is not a pool"),
        ("2.5", "is not a pool"),
        ("3d6", "is not a pool"),
        ("wits 3", "is not a pool"),
        ("wits*2", "is not a pool"),
        ("0", "from 1 to 30"),
        ("31", "from 1 to 30"),
        ("wits wits", "cannot be rolled like that"),
        ("wits - law", "cannot be rolled like that"),
        ("mp", "cannot be rolled like that"),
    ],
)
def test_what_is_not_a_pool_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        rolls.attempt(spark(), typed, 6).require_dice()


def test_lack_of_training_depends_on_the_kind_of_ability():
    talent, skill, knowledge = (
        rolls.attempt(spark(), f"wits {ability}", 6) for ability in ("brawl", "melee", "law")
    )
    assert [each.difficulty for each in (talent, skill, knowledge)] == [6, 7, 6]
    assert [each.unschooled for each in (talent, skill, knowledge)] == ["", "", "Law"]


@pytest.mark.parametrize(("lost", "dice"), list(enumerate([7, 7, 6, 6, 5, 5, 2])))
def test_wounds_take_dice_from_traits_but_not_from_spark(lost, dice):
    hurt = spark().but(wounds=Wounds(lethal=lost))
    assert rolls.attempt(hurt, "wits science", 6).dice == dice
    assert rolls.attempt(hurt, "spark", 6).dice == 2


def test_a_full_track_gets_worse_and_the_lightest_wounds_heal_first():
    assert health.hurt(Wounds(bashing=6), 3, "bashing") == (Wounds(bashing=5, lethal=2), 0)
    wounds, excess = health.hurt(Wounds(bashing=2, lethal=5), 4, "lethal")
    assert (wounds, excess) == (Wounds(lethal=7), 2)
    mixed = Wounds(bashing=1, lethal=2, aggravated=1)
    assert health.heal(mixed, 2) == Wounds(lethal=1, aggravated=1)
    assert health.heal(mixed, 2, "aggravated") == Wounds(bashing=1, lethal=2)


def test_daring_do_lowers_by_at_most_spark_and_never_under_two():
    sheet = spark()
    after, ready = rolls.commit(sheet, rolls.attempt(sheet, "wits", 8), steps=2)
    assert (ready.difficulty, sheet.daring_do - after.daring_do, after.lowered) == (6, 2, 0)
    with pytest.raises(Refusal, match="2 at most"):
        rolls.commit(sheet, rolls.attempt(sheet, "wits", 8), steps=3)
    with pytest.raises(Refusal, match="1 Daring-Do is all it takes"):
        rolls.commit(sheet, rolls.attempt(sheet, "wits", 3), steps=2)


def test_a_daring_do_effect_costs_its_ranks_or_by_house_rule_its_spheres():
    [effect] = read_effects("Life 3 + Mind 1")
    assert daring.effect_cost(effect, HouseRules()) == 4
    assert daring.effect_cost(effect, HouseRules(daring_cost="count")) == 2
    assert rolls.daring_effect(spark(), effect).difficulty == 6
    assert daring.read_effect(spark(), "Life 3 + Mind 3 + Time 3").cost > 10  # no machine's cap


@pytest.mark.parametrize(("count", "difficulty"), [(1, 8), (5, 6), (4, 10)])
def test_the_plain_roller_agrees_on_what_a_botch_is(count, difficulty):
    [plain] = parse(f"{count}d10t{difficulty}f1").rolls
    assert odds_of([plain])[0].botch == d10.odds(count, difficulty).botch


@pytest.mark.parametrize("specialty", [False, True])
@pytest.mark.parametrize("willpower", [False, True])
def test_a_contests_odds_match_a_count_of_one_die_against_two(specialty, willpower):
    ours = Attempt((("", 1),), specialty=specialty, willpower=willpower)
    win = tie = 0.0
    for tens, last, *faces in product(range(9) if specialty else [0], *[range(1, 11)] * 3):
        if not (specialty and last == 10):
            mine = d10.Roll((*[10] * tens, last), 6, willpower=willpower).successes
            theirs = d10.Roll(tuple(faces), 6).successes
            win += (mine > theirs) / 10 ** (tens + 3)
            tie += (mine == theirs) / 10 ** (tens + 3)
    assert contest_odds(ours, Attempt((("", 2),))) == pytest.approx((win, tie))
