"""How every game writes its numbers."""

from fractions import Fraction

_MOST_PIPS, _BAR = 10, 8  # a longer bar would wrap on a phone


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
    if full <= _MOST_PIPS:
        filled = max(0, min(current, full))
        return f"{'●' * filled}{'○' * (full - filled)} {current}/{full}".lstrip()
    filled = max(0, min(_BAR, -(-current * _BAR // full)))
    return f"{'▰' * filled}{'▱' * (_BAR - filled)} {current}/{full}"
