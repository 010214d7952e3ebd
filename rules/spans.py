"""Spans of time, in minutes: reading "2 days 4h" as people type it, and writing it back."""

import re
from fractions import Fraction

from rules.refusal import Refusal
from rules.text import clip, count, fold, quoted

HOUR = 60
DAY = 24 * HOUR
WEEK, MONTH, YEAR = 7 * DAY, 30 * DAY, 365 * DAY
LONGEST = 100 * YEAR

_UNITS = {
    spelling: minutes
    for minutes, spellings in {
        1: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days night nights",
        WEEK: "w wk wks week weeks",
        2 * WEEK: "fortnight fortnights",
        MONTH: "mo mos month months",
        YEAR: "y yr yrs year years",
    }.items()
    for spelling in spellings.split()
}
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: str(number) for number, word in enumerate((*_COUNTING, "eleven", "twelve"), 1)}
_NUMBERS |= {"half an": "0.5", "half a": "0.5", "an": "1", "a": "1"}
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_NUMBERS)})\b")
_PART = re.compile(r"(\d{1,9}(?:[.,]\d{1,2})?|\.\d{1,2}) ?([a-z]+)")
_BETWEEN = re.compile(r"\b(?:and|later)\b|[ ,+.]")
_BARE_MINUTES = re.compile(r"(?<=\dh) ?(\d\d)$")  # 1h30

_EXAMPLES = "Write it like 3 days, 8h or 1h 30m."


def with_digits(typed: str) -> str:
    """The text, folded, with "two" as "2"."""
    return _NUMBER_WORD.sub(lambda word: _NUMBERS[word[1]], fold(typed[:200]))


def read(typed: str) -> int:
    """Return the minutes in a span such as "2 days 4h". Less than one minute is refused."""
    text = _BARE_MINUTES.sub(r"\1m", with_digits(typed))
    if text.startswith("-") or text.endswith((" ago", " back")):
        raise Refusal(f"Time only goes forward. {_EXAMPLES}")
    if text.isdecimal():
        raise Refusal(f"{clip(text, 20)} what? {_EXAMPLES}")
    parts = _PART.findall(text)
    left_over = _BETWEEN.sub("", _PART.sub(" ", text))
    if left_over or not parts or any(unit not in _UNITS for _, unit in parts):
        raise Refusal(f"{quoted(typed)} is not a span of time. {_EXAMPLES}")
    minutes = round(sum(Fraction(n.replace(",", ".")) * _UNITS[unit] for n, unit in parts))
    if not 1 <= minutes <= LONGEST:
        raise Refusal(f"A span is from 1 minute to {LONGEST // YEAR} years.")
    return minutes


def written(minutes: int) -> str:
    """A span as "2 days 4 hours"."""
    days, rest = divmod(minutes, DAY)
    parts = zip((days, *divmod(rest, HOUR)), ("day", "hour", "minute"), strict=True)
    return " ".join(count(number, unit) for number, unit in parts if number) or "no time"
