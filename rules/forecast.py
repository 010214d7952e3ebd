"""How hard a fight is, found by playing it many times."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from rules.dice.source import Dice

AMPLE_FIGHTS, MOST_FIGHTS = 1000, 10_000
MOST_ROUNDS = 100  # a fight that lasts longer is a stalemate, and is not won

# Work is counted in rolls, so that a forecast is the same on every machine.
_AMPLE_ROLLS, _MOST_ROLLS = 60_000, 1_000_000


class Outcome(NamedTuple):
    party_won: bool
    someone_fell: bool  # of the party
    rounds: int
    undecided: bool = False  # it was stopped with both sides standing


Fight = Callable[[Dice], Outcome]


class Forecast(NamedTuple):
    outcomes: Counter[Outcome]

    @property
    def fights(self) -> int:
        return self.outcomes.total()

    def share(self, holds: Callable[[Outcome], bool]) -> float:
        return sum(times for each, times in self.outcomes.items() if holds(each)) / self.fights

    @property
    def win(self) -> float:
        return self.share(lambda outcome: outcome.party_won)

    @property
    def fall(self) -> float:
        return self.share(lambda outcome: outcome.someone_fell)

    @property
    def stalemate(self) -> float:
        return self.share(lambda outcome: outcome.undecided)

    def error(self, share: float) -> float:
        """How far off this share may be, at 95%: the wider side of Wilson's interval."""
        z, fights = 1.96, self.fights
        centre = (share + z * z / (2 * fights)) / (1 + z * z / fights)
        half = z * sqrt(share * (1 - share) * fights + z * z / 4) / (fights + z * z)
        return abs(centre - share) + half

    def rounds_by(self, share: float) -> int:
        """The round by which this share of the fights is over."""
        ordered = sorted(self.outcomes, key=lambda outcome: outcome.rounds)
        over = accumulate(self.outcomes[outcome] for outcome in ordered)
        return next(
            o.rounds for o, n in zip(ordered, over, strict=True) if n >= share * self.fights
        )


class _Counted:
    def __init__(self, dice: Dice) -> None:
        self._dice, self.rolls = dice, 0

    def roll(self, count: int, sides: int) -> list[int]:
        self.rolls += 1
        return self._dice.roll(count, sides)


def forecast(fight: Fight, dice: Dice) -> Forecast:
    """Play a fight about a thousand times and tally it. Short ones get more runs, long fewer."""
    counted, outcomes = _Counted(dice), Counter[Outcome]()
    for played in range(1, MOST_FIGHTS + 1):
        outcomes[fight(counted)] += 1
        is_ample = played >= AMPLE_FIGHTS and counted.rolls >= _AMPLE_ROLLS
        if is_ample or counted.rolls >= _MOST_ROLLS:
            break
    return Forecast(outcomes)
