"""How every game writes its numbers."""

from fractions import Fraction

MOST_PIPS, _BAR = 10, 8  # a longer bar would wrap on a phone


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


def pool(current: int, full: int) -> str:
    """A pool as pips, or as a bar when it is large, with the numbers beside it."""
    filled, empty = filled_and_empty(current, full)
    drawn = "●" * filled + "○" * empty if full <= MOST_PIPS else "▰" * filled + "▱" * empty
    return f"{drawn} {current}/{full}".lstrip()


def filled_and_empty(current: int, full: int) -> tuple[int, int]:
    """Only a full pool looks full, and only an empty one empty."""
    length = full if full <= MOST_PIPS else _BAR
    if current >= full:
        return length, 0
    filled = 0 if current <= 0 else min(max(round(current * length / full), 1), length - 1)
    return filled, length - filled
