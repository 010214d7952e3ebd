"""What a new character may have, what a roll may spend, and how clichés advance."""

from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.modifiers import Modifier, Modifiers
from rules.refusal import Refusal
from rules.risus import advancement, blood, creation, odds, rolls
from rules.risus.rolls import Move
from rules.risus.sheet import Cliche, Sheet
from tests.support.dice import ScriptedDice

DIVA = Cliche(name="Diva", full=3, dice=3)
SING = Move(cliche="Diva")


def mortal(**changes):
    return Sheet(cliches=[DIVA.but(**changes)])


def vampire(**fields):
    return Sheet(cliches=[DIVA], clan="Toreador", **fields)


def test_a_mortal_starts_with_no_blood_and_no_luck():
    sheet = mortal()
    assert (sheet.blood_cap, sheet.lucky_shots, sheet.full_lucky_shots) == (0, 0, 0)


def test_only_a_ready_made_vampire_rolls_for_blood():
    made = [creation.ready_sheet(ready, ScriptedDice(4)) for ready in creation.READY_MADE]
    assert [sheet.blood for sheet in made] == [4, 4, 4, 0]


def test_a_new_night_ends_a_waiting_boost():
    sheet, face = blood.roll_for_the_night(vampire(boost=True), ScriptedDice(4))
    assert (sheet.blood, sheet.boost, face) == (3, False, 4)


def test_a_boost_takes_blood_and_no_boost_already_waiting():
    sheets = [vampire(blood=1), vampire(blood=0), vampire(blood=1, boost=True)]
    assert [sheet.can_boost for sheet in sheets] == [True, False, False]


def test_thirty_lucky_shots_are_the_most():
    assert creation.new_sheet("Diva (1)", lucky_dice=10, npc=True).lucky_shots == 30
    with pytest.raises(Refusal, match="not 33"):
        creation.new_sheet("Diva (1)", lucky_dice=11, npc=True)


def test_a_fifth_die_counts_as_earned():
    assert creation.earned(mortal(full=4)) == []
    [reason] = creation.earned(mortal(full=5))
    assert "Diva has 5 dice" in reason
    assert creation.ratings(mortal(full=5)) == {"Diva": 5, "Lucky Shots bought": 0}


@pytest.mark.parametrize(("tale", "offered"), [("", True), ("Long ago", False)])
def test_one_who_overspends_is_told_of_a_hook_or_tale_still_to_take(tale, offered):
    sheet = creation.new_sheet("Diva (4), Cook (4), Fence (4), Poet (4)", hook="Vain", tale=tale)
    assert ("A Hook and a Tale" in creation.over_the_limits(sheet)) is offered


@pytest.mark.parametrize(("rating", "left"), [(2, 2), (4, 3)])
def test_retyped_cliches_keep_the_blood_that_they_can_hold(rating, left):
    sheet = creation.rewritten(vampire(blood=3), f"Cook ({rating})")
    assert (sheet.cliche_names, sheet.blood) == (["Cook"], left)


@pytest.mark.parametrize("sheet", [mortal(tested=True), mortal(dice=2), vampire(advanced=True)])
def test_cliches_that_have_been_played_cannot_be_retyped(sheet):
    with pytest.raises(Refusal, match="have been played"):
        creation.rewritten(sheet, "Cook (2)")


def test_rest_brings_back_every_die():
    assert mortal(dice=0).rested() == mortal()


def test_a_ref_finds_its_cliche_and_never_one_that_took_its_place():
    sheet = mortal()
    assert sheet.ref(DIVA) == "#1ap"  # posted buttons hold this
    assert sheet.cliche("#1ap") == sheet.cliche("#1") == sheet.cliche("div") == DIVA
    with pytest.raises(Refusal, match="have been edited"):
        mortal(name="Cook").cliche("#1ap")


def test_advancement_clears_the_marks_of_the_last_adventure():
    sheet = mortal(tested=True, just_advanced=True)
    after, _ = advancement.end_of_adventure(sheet, ScriptedDice(2, 4, 5))
    assert after == mortal().but(advanced=True)


def test_six_dice_cannot_advance():
    with pytest.raises(Refusal, match="6 dice is the most"):
        advancement.require_room(DIVA.but(full=6))


@pytest.mark.parametrize(("dice", "left"), [(3, 2), (0, 0)])
def test_a_new_die_moves_to_a_new_cliche_whole(dice, left):
    sheet = mortal(dice=dice, just_advanced=True)
    after = advancement.branch_out(sheet, sheet.best, "Cook")
    assert after.cliches == (DIVA.but(full=2, dice=left), Cliche(name="Cook", full=1, dice=1))


def test_a_cliches_only_die_cannot_move():
    sheet = mortal(full=1, dice=1, just_advanced=True)
    with pytest.raises(Refusal, match="used or moved"):
        advancement.branch_out(sheet, sheet.best, "Cook")


@pytest.mark.parametrize(("advanced", "pump"), [(True, 0), (False, 1)])
def test_a_roll_pays_for_its_pump_and_settles_a_new_die(advanced, pump):
    sheet = mortal(tested=True, just_advanced=advanced)
    after, _ = rolls.roll(sheet, rolls.gather(sheet, SING.but(pump=pump)), ScriptedDice())
    assert after == mortal(tested=True, dice=3 - pump)


@pytest.mark.parametrize(("under", "target"), [(None, 5), (5, 10), (10, 15), (15, 20), (20, 30)])
def test_a_target_is_met_by_equalling_it(under, target):
    assert [rolls.best_target_met(total) for total in (target - 1, target)] == [under, target]
    rolled = rolls.Roll(rolls.gather(mortal(), SING), [5] * (target // 5))
    assert (rolled.verdict(target), rolled.verdict(target + 1)) == ("success", "failure")


@pytest.mark.parametrize(("value", "dice"), [("advantage", 4), ("disadvantage", 2), (-9, 1)])
def test_an_edge_is_one_die_and_no_condition_takes_the_last(value, dice):
    modifiers = Modifiers((Modifier("Stage", value),))
    assert rolls.gather(mortal(), SING, modifiers=modifiers).dice == dice


def test_a_declared_move_keeps_what_can_still_be_paid_for():
    sheet = vampire(blood=1, lucky_shots=1, full_lucky_shots=3)
    move = SING.but(blood=True, lucky=True, bonus=-4)
    assert rolls.affordable(sheet, move) == move
    assert rolls.affordable(sheet.but(blood=0, lucky_shots=0), move) == SING.but(bonus=-2)


def test_a_cliche_with_free_dice_is_kept_to():
    sheet = Sheet(cliches=[DIVA.but(dice=2), DIVA.but(name="Cook")])
    assert rolls.affordable(sheet, SING, free=2) == SING


def test_a_helpers_six_counts_in_the_odds():
    helped = Fraction(1, 6) + Fraction(5, 6) * Fraction(15, 36)
    assert odds.of_exchange(1, 1, 1, 0).win == odds.of_exchange(1, 1, 0, 1).lose == helped


@pytest.mark.parametrize(
    ("valid", "field", "least", "most"),
    [
        (SING, "pump", 0, 20),
        (SING, "bonus", -10, 10),
        (DIVA.but(dice=0), "full", 1, 50),
        (DIVA, "dice", 0, 3),
        (vampire(), "blood", 0, 3),
        (vampire(), "full_lucky_shots", 0, 30),
        (vampire(full_lucky_shots=3), "lucky_shots", 0, 3),
    ],
)
def test_a_stored_number_keeps_to_its_range(valid, field, least, most):
    for inside, outside in ((least, least - 1), (most, most + 1)):
        assert getattr(valid.but(**{field: inside}), field) == inside
        with pytest.raises(ValidationError):
            valid.but(**{field: outside})


def test_a_cliche_rolls_six_sided_dice_and_a_nights_blood_is_a_d4():
    dice, sheet = ScriptedDice(), vampire()
    pool = rolls.gather(sheet, SING)
    assert max(max(rolls.roll(sheet, pool, dice)[1].faces) for _ in range(40)) == 6
    assert max(blood.roll_for_the_night(sheet, dice)[1] for _ in range(40)) == 4
