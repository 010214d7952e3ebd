"""Pools, their costs, and their odds."""

from fractions import Fraction

import icepool
import pytest

from rules.refusal import Refusal
from rules.risus import odds, rolls
from rules.risus.creation import new_sheet
from rules.risus.rolls import Move
from rules.risus.tactics import Combatant
from tests.support.dice import ScriptedDice

SHEET = new_sheet("Ace (5), Fence (3), Cook (2), Witch [5]", "Brujah", lucky_dice=1).but(blood=2)


@pytest.mark.parametrize(
    ("move", "free", "dice", "left"),
    [
        (Move(cliche="Ace", tools=False), 0, 3, 5),
        (Move(cliche="Fence", tools=False), 0, 2, 3),
        (Move(cliche="Fence", pump=2), 0, 5, 1),
        (Move(cliche="Witch", pump=6), 0, 11, 2),
        (Move(cliche="Witch", pump=3), 0, 8, 3),
        (Move(cliche="Cook"), 2, 4, 2),
        (Move(cliche=None), 2, 2, None),
        (Move(cliche="Fence", bonus=-2), 0, 1, 3),
    ],
)
def test_the_dice_rolled_and_the_dice_left(move, free, dice, left):
    sheet, roll = rolls.roll(SHEET, rolls.gather(SHEET, move, free), ScriptedDice())
    assert len(roll.faces) == dice
    assert (move.cliche and sheet.named(move.cliche).dice) == left


def test_halving_and_doubling_come_before_everything_that_is_added():
    move = Move(cliche="Fence", tools=False, pump=1, lucky=True, bonus=1, blood=True)
    pool = rolls.gather(SHEET, move, 2, vengeance=True)
    sheet, _ = rolls.roll(SHEET, pool, ScriptedDice())
    assert pool.dice == 3 * 2 + 4
    assert (sheet.blood, sheet.lucky_shots, sheet.named("Fence").dice) == (1, 2, 2)


@pytest.mark.parametrize(
    ("change", "move", "reason"),
    [
        ({}, Move(cliche="Fence", pump=4), "3 dice at most"),
        ({}, Move(cliche="Witch", pump=11), "10 dice at most"),
        ({}, Move(cliche="Cook", bonus=-2), "no dice to roll"),
        ({}, Move(cliche=None), "free dice"),
        ({"blood": 0}, Move(cliche="Cook", blood=True), "Feed first"),
        ({"lucky_shots": 0}, Move(cliche="Cook", lucky=True), "no Lucky Shots"),
    ],
)
def test_a_move_that_cannot_be_paid_for_is_refused_or_trimmed(change, move, reason):
    sheet = SHEET.but(**change)
    with pytest.raises(Refusal, match=reason):
        rolls.gather(sheet, move)
    assert rolls.gather(sheet, rolls.affordable(sheet, move)).dice >= 1


def test_a_tied_contest_rolls_the_same_pools_again():
    pool = rolls.gather(SHEET, Move(cliche="Cook"))
    tied = rolls.Roll(pool, [3, 3])
    first, second, ties = rolls.contest(tied, tied, ScriptedDice(1, 1, 1, 1, 6, 5, 2, 2))
    assert (first.total, second.total, ties) == (11, 4, 2)


def test_only_four_ones_fail_a_routine_task_on_four_dice():
    assert odds.of_target(4, 5) == Fraction(1295, 1296)


def test_the_chance_of_winning_a_duel():
    def duel(*dice):
        return odds.of_duel(*(Combatant((each,), (0,)) for each in dice))

    assert round(float(duel(4, 3)), 9) == 0.895031282
    assert duel(5, 5) == Fraction(1, 2)
    assert duel(2, 7) + duel(7, 2) == 1
    assert duel(11, 11) is None


@pytest.mark.parametrize("pools", [(4, 4, 0, 0), (5, 4, 0, 0), (1, 7, 0, 0), (4, 6, 5, 2)])
def test_the_odds_of_an_exchange_agree_with_icepool(pools):
    mine, theirs, my_helpers, their_helpers = pools
    six = icepool.Die([0, 0, 0, 0, 0, 6])
    margin = mine @ icepool.d6 + my_helpers @ six - theirs @ icepool.d6 - their_helpers @ six
    assert odds.of_exchange(*pools) == tuple(margin.probability(c, 0) for c in (">", "==", "<"))
