"""Scale: seven scales of seven levels, end to end on one ladder of 49 steps. Nothing is clamped."""

from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.dice import fudge
from rules.dice.fudge import Edge
from rules.fudge.rolls import Throw, edge_of
from rules.fudge.sheet import LastScale, Sheet
from rules.fudge.traits import Approach, Rolled
from rules.ladder import Level, clamp
from rules.modifiers import Modifiers

LEVELS_IN_A_SCALE = len(Level)
BEST_THROW = 4
SCALE_ROLLS = "Scale"  # what a condition or an item calls these rolls
STRENGTH = Approach.FORCEFUL  # characters have no Strength trait


class Verdict(Enum):
    WIN = auto()
    TIE = auto()
    LOSS = auto()


class Place(NamedTuple):
    """A level on a scale. The level may be beyond Terrible or Superb, as in Superb+1."""

    level: int
    scale: Level = Level.FAIR

    @property
    def position(self) -> int:
        """Steps from Fair level on Fair scale."""
        return LEVELS_IN_A_SCALE * self.scale + self.level


class Odds(NamedTuple):
    """The chances of each result. An unopposed roll has no ties: reaching the difficulty wins."""

    win: Fraction
    tie: Fraction
    loss: Fraction

    @property
    def settled(self) -> bool:
        """Whether the gap is one that no roll can close."""
        return 1 in (self.win, self.loss)


def size(sheet: Sheet, rolled: Rolled) -> Level:
    """Return the scale for a roll: the sheet's for Forceful or a ladder word, or else Fair."""
    if isinstance(rolled, Approach) and rolled is not STRENGTH:
        return Level.FAIR
    return sheet.scale


def place(position: int, scale: Level | None = None) -> Place:
    """Turn a position into a level and scale. Given a `scale`, count the level from that one."""
    if scale is None:
        scale = clamp((position - Level.TERRIBLE) // LEVELS_IN_A_SCALE)
    return Place(position - LEVELS_IN_A_SCALE * scale, scale)


def shared(one: Place, other: Place) -> Level | None:
    """Return the scale that both are on, or None if they differ."""
    return one.scale if one.scale == other.scale else None


def total(start: Place, thrown: Throw) -> int:
    return start.position + thrown.steps


def verdict(roll: LastScale) -> Verdict:
    """The higher total wins a contest. A check has only to reach its difficulty."""
    if roll.total == roll.against and roll.opposed:
        return Verdict.TIE
    return Verdict.WIN if roll.total >= roll.against else Verdict.LOSS


def mirrored(contest: LastScale) -> LastScale:
    """Return the same contest from the other side's point of view."""
    return contest.but(total=contest.against, against=contest.total)


def contest_odds(mine: Place, for_me: Modifiers, theirs: Place, for_them: Modifiers) -> Odds:
    lead = mine.position + for_me.total - theirs.position - for_them.total
    return _contest_odds(lead, edge_of(for_me), edge_of(for_them))


def check_odds(mine: Place, modifiers: Modifiers, difficulty: Place) -> Odds:
    needed = difficulty.position - mine.position - modifiers.total
    chance = fudge.distribution(edge_of(modifiers)).at_least(needed)
    return Odds(chance, Fraction(0), 1 - chance)


def earns_a_moment(chance_to_lose: Fraction, thrown: Throw) -> bool:
    """Whether a side with no hope threw a natural +4, which the GM may want to reward."""
    return chance_to_lose == 1 and is_best_throw(thrown)


def is_best_throw(thrown: Throw) -> bool:
    return sum(thrown.dice.faces) == BEST_THROW


@lru_cache(maxsize=1024)
def _contest_odds(lead: int, mine: Edge | None, theirs: Edge | None) -> Odds:
    swing = fudge.distribution(mine) - fudge.distribution(theirs)
    win, no_loss = swing.at_least(1 - lead), swing.at_least(-lead)
    return Odds(win, no_loss - win, 1 - no_loss)
