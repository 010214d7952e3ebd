"""How every card writes numbers and short lists."""

from collections.abc import Iterable
from fractions import Fraction


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def percent(chance: Fraction) -> str:
    """A chance to one decimal place. Only the impossible is 0%, and only the certain 100%."""
    part, whole = chance.numerator, chance.denominator
    if whole == 1:
        return f"{part * 100}%"
    tenths = (part * 2000 + whole) // (whole * 2)
    if tenths in (0, 1000):
        return "over 99.9%" if tenths else "under 0.1%"
    return f"{tenths // 10}.{tenths % 10}%"


def dotted(parts: Iterable[str | None]) -> str:
    """The parts that are not empty, on one line: "AC 7 · Save 14"."""
    return " · ".join(filter(None, parts))
