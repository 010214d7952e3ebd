"""The three ways in which a stunt can turn out."""

from enum import StrEnum

from rules.ladder import Level


class Outcome(StrEnum):
    FULL = "full success"
    PARTIAL = "partial success"
    FAILURE = "failure"


OUTCOMES = {
    Level.SUPERB: Outcome.FULL,
    Level.GREAT: Outcome.FULL,
    Level.GOOD: Outcome.PARTIAL,
    Level.FAIR: Outcome.PARTIAL,
    Level.MEDIOCRE: Outcome.FAILURE,
    Level.POOR: Outcome.FAILURE,
    Level.TERRIBLE: Outcome.FAILURE,
}
