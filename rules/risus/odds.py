"""Exact chances: of a target number, of one exchange, and of a whole duel."""

from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rules.dice.distribution import Distribution
from rules.risus.rolls import modified

# Past these sizes the exact fractions take too long to work out during a command.
MOST_IN_AN_EXCHANGE = 200  # dice in all
LARGEST_DUEL = 120  # one side's dice times the other's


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
    """The chances of so many dice against so many. Helpers' dice count only on a six."""
    # Subtracting a d6 is the same as adding one and taking away 7.
    margin, level = Distribution.dice(mine + theirs, 6), 7 * theirs
    if my_helpers or their_helpers:
        margin += _sixes(my_helpers) - _sixes(their_helpers)
    win, no_loss = margin.at_least(level + 1), margin.at_least(level)
    return Chances(win, no_loss - win, 1 - no_loss)


@lru_cache(maxsize=1024)
def of_duel(mine: int, theirs: int, my_extra: int = 0, their_extra: int = 0) -> Fraction:
    """The chance of winning outright, if both keep to these clichés and spend nothing."""
    if not mine or not theirs:
        return Fraction(mine > 0)
    win = of_exchange(modified(mine, my_extra), modified(theirs, their_extra)).win_in_the_end
    after_a_win = of_duel(mine, theirs - 1, my_extra, their_extra)
    return win * after_a_win + (1 - win) * of_duel(mine - 1, theirs, my_extra, their_extra)


def _sixes(dice: int) -> Distribution:
    return Distribution({6 * n: comb(dice, n) * 5 ** (dice - n) for n in range(dice + 1)})
