"""What a roll may spend, how a pool is read, and what Spark Points buy."""

import pytest

from rules.modifiers import Modifier, Modifiers
from rules.refusal import Refusal
from rules.sparks import archetypes, creation, d10, daring, pools, rolls
from rules.sparks.dot_lines import read_dots
from rules.sparks.house_rules import HouseRules
from rules.sparks.sheet import Sheet

RULES = HouseRules()
DRAFT = creation.new_sheet()
SPARK = creation.buy(DRAFT, {"Spark": 4, "Wits": 4, "Science": 3}, RULES, free=True)
THREE_DICE = rolls.attempt(None, "3", 6)


def test_a_roll_takes_1_to_30_dice_at_difficulty_2_to_10():
    for dice, difficulty in ((1, 2), (30, 10)):
        rolls.attempt(None, str(dice), difficulty).require_dice()
    for dice, difficulty in ((0, 6), (31, 6), (3, 1), (3, 11)):
        with pytest.raises(Refusal, match=r"1 to 30|2 to 10"):
            rolls.attempt(None, str(dice), difficulty).require_dice()


def test_a_specialty_needs_four_dots_in_an_attribute_or_an_ability():
    assert rolls.attempt(SPARK, "Wits + Science", 6, specialty=True).specialty
    assert not rolls.attempt(SPARK, "Wits + Science", 6).specialty
    for pool in ("Science", "Spark", "Spark + Willpower"):
        with pytest.raises(Refusal, match="needs 4 dots"):
            rolls.attempt(SPARK, pool, 6, specialty=True)


@pytest.mark.parametrize(
    ("value", "dice", "difficulty"), [(2, 5, 6), ("advantage", 3, 5), ("disadvantage", 3, 7)]
)
def test_a_number_is_dice_and_an_edge_is_one_step_of_difficulty(value, dice, difficulty):
    ready = THREE_DICE.modified(Modifiers((Modifier("Goggles", value),)))
    assert (ready.dice, ready.difficulty) == (dice, difficulty)


def test_a_point_of_willpower_buys_one_sure_success():
    assert rolls.commit(SPARK, THREE_DICE) == (SPARK, THREE_DICE)
    spent, ready = rolls.commit(SPARK.but(willpower=1), THREE_DICE, willpower=True)
    assert (spent.willpower, ready.odds) == (0, d10.Odds(success=1, botch=0))
    assert ready.successes.mean == THREE_DICE.successes.mean + 1
    with pytest.raises(Refusal, match="no Willpower"):
        rolls.commit(spent, THREE_DICE, willpower=True)


@pytest.mark.parametrize(("public", "difficulty", "waiting"), [(True, 8, 0), (False, 6, 2)])
def test_a_foes_raise_waits_for_a_public_roll(public, difficulty, waiting):
    sheet, ready = rolls.commit(SPARK.but(raised=2), THREE_DICE, public=public)
    assert (ready.difficulty, sheet.raised) == (difficulty, waiting)


def test_raises_add_up_to_eight_at_most():
    assert daring.raised(5, 3) == 8
    with pytest.raises(Refusal, match="5 steps harder already"):
        daring.raised(5, 4)


def test_daring_do_lowers_a_difficulty_to_two_and_no_further():
    sheet, ready = rolls.commit(SPARK.but(daring_do=4), THREE_DICE, steps=4)
    assert (ready.difficulty, sheet.daring_do) == (2, 0)
    for difficulty, useful in ((2, 0), (5, 3)):
        with pytest.raises(Refusal, match=f"so {useful} Daring-Do"):
            rolls.commit(SPARK, rolls.attempt(None, "3", difficulty), steps=4)


@pytest.mark.parametrize(
    ("difficulty", "held", "pool", "most"),
    [(9, 0, 9, 4), (9, 1, 9, 3), (5, 0, 9, 3), (9, 0, 1, 1), (2, 1, 9, 0)],
)
def test_lowering_is_limited_by_spark_difficulty_and_pool(difficulty, held, pool, most):
    assert daring.most_lowering(SPARK.but(lowered=held, daring_do=pool), difficulty) == most


def test_daring_do_reaches_rank_four_only_with_a_rare_talent():
    assert daring.read_effect(SPARK.but(rare_talent=True), "Mind 4").highest == 4
    with pytest.raises(Refusal, match="rare talent"):
        daring.read_effect(SPARK, "Mind 4")


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [
        ("science + wits", "Wits + Science"),
        ("2 + wits + 1", "Wits + 3"),
        ("wits - 1", "Wits - 1"),
        ("4 + 3", "7"),
        ("wits + zzz", "wits + zzz"),
        ("zzz + wits", None),
        ("zzz", None),
    ],
)
def test_a_pool_has_one_spelling(typed, spelling):
    assert pools.meant(SPARK, typed) == spelling


def test_an_invented_background_of_several_words_can_be_rolled():
    sheet = SPARK.but(backgrounds={"Sky Ship": 1, "Sky Ship Crew": 2, "Sky": 3})
    assert pools.read_pool(sheet, "wits + sky ship crew") == [("Sky Ship Crew", 2), ("Wits", 4)]


def test_an_invented_background_is_found_in_any_case():
    sheet = SPARK.but(backgrounds={"Castle": 1, "Airship": 1})
    assert read_dots(sheet, "background airship +1") == {"Airship": 2}


def test_machine_pool_is_added_five_at_a_time():
    with pytest.raises(Refusal, match=r"Machine Pool \+5"):
        read_dots(SPARK, "machine pool 20")


@pytest.mark.parametrize(
    ("trait", "limits"),
    [("Wits", (1, 5)), ("Science", (0, 5)), ("Daring-Do", (0, 1000)), ("Spark", (2, 20))],
)
def test_each_kind_of_trait_has_its_limits(trait, limits):
    assert creation.limits(trait) == limits


def test_a_new_spark_has_its_free_dots_and_placing_them_spends_nothing():
    assert creation.free_dots_left(DRAFT) == (7 + 5 + 3) + (13 + 9 + 5) + 7
    placed = archetypes.with_free_dots_placed(DRAFT, RULES)
    assert (creation.free_dots_left(placed), placed.spark_points) == (0, 20)


def test_the_rest_of_a_bundle_is_left_to_place():
    bill = creation.bill(creation.ratings_of(DRAFT) | {"Science": 4})["Abilities"]
    assert (bill.bought, bill.cost, bill.spare) == (1, 1, 2)


def test_a_quick_build_buys_the_spark_that_it_can_afford_unless_some_was_chosen():
    chosen = creation.buy(DRAFT, {"Spark": 3}, RULES)
    drafts = (DRAFT, DRAFT.but(spark_points=9), chosen)
    assert [archetypes.quick_build(each, RULES, "Mastermind").spark for each in drafts] == [4, 3, 3]


def test_one_level_of_spark_is_refunded_at_what_it_cost():
    sheet = creation.buy(DRAFT, {"Spark": 5}, RULES).but(lowered=5)
    sheet = creation.buy(sheet, {"Spark": 4}, HouseRules(spark_cost=3))
    assert (sheet.spark_points, sheet.lowered) == (10, 4)


def test_an_empty_pool_stays_empty_when_it_shrinks():
    sheet = creation.buy(SPARK.but(machine_points=0, daring_do=0), {"Spark": 2}, RULES, free=True)
    assert (sheet.machine_points, sheet.daring_do) == (0, 0)


def test_an_edit_that_lowers_a_rating_shrinks_what_is_left_of_its_pool():
    edit = SPARK.model_dump() | {"willpower_rating": 3}
    assert Sheet.model_validate(edit, context={"edited": SPARK}).willpower == 3


def test_a_spark_has_fifteen_backgrounds_at_most():
    sheet = creation.buy(DRAFT, {f"Ship {number}": 1 for number in range(15)}, RULES)
    with pytest.raises(Refusal, match="15 Backgrounds"):
        creation.buy(sheet, {"Allies": 1}, RULES)


def test_granted_points_count_as_earned_and_stop_at_a_thousand():
    assert creation.earned(DRAFT) == []
    assert "21 Spark Points" in creation.earned(creation.grant(DRAFT, 1))[0]
    assert creation.grant(DRAFT, 980).spark_points == 1000
    with pytest.raises(Refusal, match="1,000 unspent"):
        creation.grant(DRAFT, 981)


def test_a_foe_has_no_willpower_and_no_pools():
    foe = creation.new_foe(4)
    assert (foe.rating("Willpower"), foe.spark_points) == (0, 0)
    assert (foe.machine_pool, foe.daring_pool) == (0, 0)


def test_quick_builds_keep_their_archetypes_spark():
    built = [archetypes.quick_build(DRAFT, RULES, name).spark for name in archetypes.ARCHETYPES]
    assert built == [3, 2, 3, 3, 4]


def test_a_spark_in_play_may_restate_a_rating_and_not_lower_it():
    played = SPARK.but(draft=False)
    assert creation.buy(played, {"Wits": 4}, RULES) == played
    with pytest.raises(Refusal, match="cannot go down"):
        creation.buy(played, {"Wits": 3}, RULES)


def test_only_a_pool_with_no_traits_needs_no_sheet():
    assert [pools.is_bare(pool) for pool in ("4 + 2", "wits + 2")] == [True, False]
