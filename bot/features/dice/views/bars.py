"""The bars of a roll's odds, apart from their picture, so that a terminal needs no Pillow."""

from fractions import Fraction
from itertools import count
from math import gcd
from typing import NamedTuple

from rules.dice.distribution import Distribution
from rules.dice.expression import Target

_UNSEEN = 10_000  # the rarest one in this many, at each end, would make bars too short to see
_ALL_SHOWN = 24  # unless the range is no longer than this


class Bar(NamedTuple):
    lowest: int
    highest: int
    chance: float
    meets: float  # the part of that chance which meets the target


def bars(totals: Distribution, target: Target | None, most: int) -> tuple[Bar, ...]:
    """A bar for each total; or, if that is over `most`, for each of some equal runs of totals."""
    low, high = min(totals.ways), max(totals.ways)
    if high - low >= _ALL_SHOWN:
        low, high = totals.middle(Fraction(1, _UNSEEN))
    shown = sorted(total for total in totals.ways if low <= total <= high)
    step = gcd(*(total - low for total in shown)) or 1  # 3d6*10 has no gaps
    run = step * round_step(((high - low) // step + 1) / most)
    ways, meets = [0] * ((high - low) // run + 1), [0] * ((high - low) // run + 1)
    for total in shown:
        ways[(total - low) // run] += totals.ways[total]
        if target and target.met_by(total):
            meets[(total - low) // run] += totals.ways[total]
    whole = totals.all_ways
    return tuple(
        Bar(start, min(high, start + run - step), weight / whole, met / whole)
        for start, weight, met in zip(count(low, run), ways, meets)
    )


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50... that is at least that."""
    step: int = next(m * 10**e for e in count() for m in (1, 2, 5) if m * 10**e >= least)
    return step
