"""What role stunts do to the dice, and the advances that buy them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from pydantic import ValidationError

from rules.fudge import advancement, creation, harm, rolls
from rules.fudge.effects import Effect, Kind, every_effect, read_effect
from rules.fudge.outcomes import Outcome
from rules.fudge.sheet import Learned, Sheet
from rules.fudge.starter_trees import starter_trees
from rules.fudge.traits import Approach, Role, Wound
from rules.ladder import Level
from rules.refusal import Refusal
from tests.support.dice import fudge_dice

QUICK, FORCEFUL, CLEVER = Approach.QUICK, Approach.FORCEFUL, Approach.CLEVER
FAST = creation.new_sheet(Role.FAST, {}, Level.FAIR)


def knowing(*effects):
    learned = [Learned(name=text, effect=read_effect(text)) for text in effects]
    return FAST.but(stunt_effects=learned)


def result(sheet, approach, stunt, faces):
    return rolls.roll(fudge_dice(faces), rolls.attempt(sheet, approach, stunt)).result


def test_every_effect_is_read_back_from_its_own_wording():
    assert all(read_effect(str(effect).upper()) == effect for effect in every_effect())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("adv on hack and slash when forceful", "Advantage on Forceful Attack"),
        ("Volley: use Quick instead of Careful", "Quick in place of Careful to Attack"),
        ("advantage: clever, scope out a scene", "Advantage on Clever Investigate"),
        ("extra scratch", "One more Scratch box"),
    ],
)
def test_an_effect_as_people_type_it(typed, meant):
    assert str(read_effect(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    ["fly", "Advantage on Attack", "Disadvantage on Quick Attack", "Quick instead of Quick"],
)
def test_what_is_no_effect_is_refused_with_those_that_are(typed):
    with pytest.raises(Refusal, match="One more Scratch box"):
        read_effect(typed)


def test_a_stored_effect_must_have_its_parts():
    with pytest.raises(ValidationError, match="that kind of effect reads"):
        Effect(kind=Kind.ADVANTAGE, stunt="Attack")


def test_advantage_needs_both_its_stunt_and_its_approach():
    sheet = knowing("Advantage on Clever Attack")
    assert result(sheet, CLEVER, "Attack", "-000") is Level.FAIR
    assert result(sheet, CLEVER, "Defend", "-000") is Level.MEDIOCRE
    assert result(sheet, Approach.FLASHY, "Attack", "-000") is Level.MEDIOCRE


def test_an_approach_takes_the_place_of_another_only_when_it_is_better():
    sheet = knowing("Quick in place of Forceful to Attack", "Clever in place of Quick to Defend")
    assert result(sheet, FORCEFUL, "Attack", "0000") is Level.GREAT
    assert result(sheet, FORCEFUL, "Focus", "0000") is Level.MEDIOCRE
    assert result(sheet, QUICK, "Defend", "0000") is Level.GREAT


def test_a_failure_is_rescued_once_a_scene_and_a_success_does_not_use_it():
    sheet = knowing("Once a scene, Defend")
    for faces, outcome in [
        ("0000", "partial success"),
        ("----", "partial success"),
        ("-000", "failure"),
    ]:
        roll = rolls.roll(fudge_dice(faces), rolls.attempt(sheet, CLEVER, "Defend"))
        assert roll.outcome == outcome
        sheet = rolls.after(sheet, None, roll.rescued_by)
    assert result(rolls.new_scene(sheet), CLEVER, "Defend", "----") is Level.FAIR


def test_one_more_scratch_box_and_a_lighter_penalty():
    sheet = knowing("Scratch box", "Less penalty").but(wounds=[Wound.SCRATCH] * 3)
    assert harm.take(sheet, 1)[1] is Wound.SCRATCH
    assert [harm.penalty(harm.take(sheet, amount)[0]) for amount in (1, 3, 5)] == [0, 0, -1]


@pytest.mark.parametrize("role", Role)
def test_the_stated_odds_are_those_of_all_81_rolls_with_every_starter_stunt(role):
    sheet = creation.new_sheet(role, {}, Level.FAIR).but(wounds=[Wound.VERY_HURT])
    for stunt in starter_trees().of(role):
        sheet = advancement.learn(sheet, stunt, free=True)
    for effect in (each.effect for each in sheet.stunt_effects):
        attempt = rolls.attempt(sheet, effect.in_place_of or sheet.best, effect.stunt)
        seen = Counter(rolls.roll(fudge_dice(f), attempt).outcome for f in product("-0+", repeat=4))
        assert rolls.chances(attempt) == {each: Fraction(seen[each], 81) for each in Outcome}


def test_one_advance_raises_to_great_and_two_to_the_only_superb():
    sheet = advancement.raise_approach(FAST.but(advances=5), Approach.SNEAKY)
    assert (sheet.sneaky, sheet.advances) == (Level.GREAT, 4)
    sheet = advancement.raise_approach(sheet, QUICK)
    assert (sheet.quick, sheet.advances) == (Level.SUPERB, 2)
    with pytest.raises(Refusal, match="Only one approach may be Superb"):
        advancement.raise_approach(sheet, Approach.SNEAKY)
    with pytest.raises(Refusal, match="takes 2 advances"):
        advancement.raise_approach(FAST.but(advances=1), QUICK)


def test_the_starting_advance_buys_one_stunt_and_no_approach():
    first, second, *_ = starter_trees().of(Role.FAST)
    with pytest.raises(Refusal, match="takes 1 advance"):
        advancement.raise_approach(FAST, CLEVER)
    sheet = advancement.learn(FAST, first)
    assert creation.earned(sheet) == []
    with pytest.raises(Refusal, match="takes an advance"):
        advancement.learn(sheet, second)
    sheet = advancement.learn(sheet.but(advances=1), second)
    assert sheet.advances == 0
    assert creation.earned(sheet) == ["Stunts that take advances: Slip Aside and By a Whisker"]


def test_forgetting_gives_the_advance_back_only_before_play():
    first = starter_trees().of(Role.FAST)[0]
    sheet = advancement.learn(FAST, first)
    assert advancement.forget(sheet, first.name, starter_trees()) == FAST
    played = advancement.forget(sheet.but(in_play=True), first.name, starter_trees())
    assert played == Sheet(**dict(FAST) | {"in_play": True, "starting_advance": False})
