"""Exact chances: of a target number, of one exchange, and of a whole duel."""

from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rules.dice.distribution import Distribution
from rules.risus.tactics import Combatant

# Past these sizes the exact fractions take too long to work out during a command.
MOST_IN_AN_EXCHANGE = 200  # dice in all
LARGEST_DUEL = 120  # one side's dice and blood times the other's


class Chances(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction

    @property
    def win_in_the_end(self) -> Fraction:
        """The chance of winning when ties are rolled again."""
        return self.win / (self.win + self.lose)


@lru_cache(maxsize=1024)
def of_target(dice: int, target: int) -> Fraction:
    return Distribution.dice(dice, 6).at_least(target)


@lru_cache(maxsize=1024)
def of_exchange(mine: int, theirs: int, my_helpers: int = 0, their_helpers: int = 0) -> Chances:
    """Return the chances of one round, given each side's dice. Helpers count only sixes."""
    # Subtracting a d6 is the same as adding one and taking away 7.
    margin, level = Distribution.dice(mine + theirs, 6), 7 * theirs
    if my_helpers or their_helpers:
        margin += _sixes(my_helpers) - _sixes(their_helpers)
    win, no_loss = margin.at_least(level + 1), margin.at_least(level)
    return Chances(win, no_loss - win, 1 - no_loss)


def of_duel(first: Combatant, second: Combatant) -> Fraction | None:
    """Return the chance that the first defeats the second, or None if the duel is too large."""
    mine, theirs = (sum(each.dice) + each.free + each.blood for each in (first, second))
    return _of_duel(first, second) if 0 < mine * theirs <= LARGEST_DUEL else None


@lru_cache(maxsize=1024)
def _of_duel(first: Combatant | None, second: Combatant | None) -> Fraction:
    if not first or not second:
        return Fraction(second is None)
    (my_dice, mine), (their_dice, theirs) = first.roll(), second.roll()
    win, tie, lose = of_exchange(my_dice, their_dice)
    decided = win * _of_duel(mine, theirs.hurt()) + lose * _of_duel(mine.hurt(), theirs)
    if (mine, theirs) == (first, second):  # no blood was spent, so a tie changes nothing
        return decided / (1 - tie)
    return decided + tie * _of_duel(mine, theirs)


def _sixes(dice: int) -> Distribution:
    return Distribution({6 * n: comb(dice, n) * 5 ** (dice - n) for n in range(dice + 1)})
