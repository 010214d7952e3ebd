"""Spans of time: reading "2 days 4h", "1d4 hours" or "tomorrow at 9am", and writing them back.

The constants are in minutes, unless their names say seconds.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.text import clip, count, fold, listing, quoted

HOUR = 60
DAY = 24 * HOUR
WEEK, MONTH, YEAR = 7 * DAY, 30 * DAY, 365 * DAY
LONGEST = 100 * YEAR
DAWN, NOON, DUSK = 6 * HOUR, 12 * HOUR, 20 * HOUR
ROUND_SECONDS = 6

_MOST_DICE, _MOST_SIDES = 20, 1000
_SECONDS_IN = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds",
        ROUND_SECONDS: "round rounds",
        60: "m min mins minute minutes",
        60 * HOUR: "h hr hrs hour hours",
        60 * DAY: "d day days night nights",
        60 * WEEK: "w wk wks week weeks",
        60 * 2 * WEEK: "fortnight fortnights",
        60 * MONTH: "mo mos month months",
        60 * YEAR: "y yr yrs year years",
    }.items()
    for spelling in spellings.split()
}
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: str(number) for number, word in enumerate((*_COUNTING, "eleven", "twelve"), 1)}
_NUMBERS |= {"fifteen": "15", "twenty": "20", "thirty": "30", "forty": "40", "a couple of": "2"}
_NUMBERS |= {"a quarter of an": "0.25", "half an": "0.5", "half a": "0.5", "an": "1", "a": "1"}
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_NUMBERS)})\b(?!\.m)")
_AND_A_HALF = re.compile(r"(\d+)( ?[a-z]+)? and 1 half")  # as `with_digits` leaves it
_PART = re.compile(r"(\d{1,9}(?:[.,]\d{1,2})?|\.\d{1,2}) ?([a-z]+)")
_BETWEEN = re.compile(r"\b(?:and|later|from now)\b|[ ,+.]")
_BARE_MINUTES = re.compile(r"(?<=\dh) ?(\d\d)$")  # 1h30
_HOURS_AND_MINUTES = re.compile(r"(\d{1,3}):([0-5]\d)(?: ?(?:h|hrs?|hours?))?")
_FOR = re.compile(r"^(?:(?:in|for|after|another|about|the next) )+")

_DICE = re.compile(r"(?<![\w.,])(\d{0,9})d(\d{1,9})(?: ?([-+x×*]) ?(\d{1,4}))?(?!\d|[a-z]+\d)")
_DICE_OR_DAYS = re.compile(r"(\d{1,3})d(\d\d?)([hm])")

_TIMES_OF_DAY = {
    **dict.fromkeys(("dawn", "sunrise", "morning", "day", "tomorrow", "overnight"), DAWN),
    **dict.fromkeys(("noon", "midday"), NOON),
    **dict.fromkeys(("dusk", "sunset", "evening", "night", "nightfall", "tonight"), DUSK),
    "midnight": 0,
}
_UNTIL = re.compile(r"\b(?:until|till|to|at|the|next|this) ")
_ON_THE_CLOCK = re.compile(r"(\d\d?)(?::(\d\d))? ?(?:([ap])\.?m\.?)?")
_CLOCK_OR_SPAN = re.compile(r"(?:[0-9]|1[0-2]):[0-5]\d")

_EXAMPLES = "Write it like 3 days, 8h or 1h 30m."


class TimeOfDay(Refusal):
    """A time such as "dawn" was given where there is no clock."""


class Ambiguous(Refusal):
    """A span that must be asked about. Each of its `readings` can be typed in its place."""

    def __init__(self, typed: str, *readings: str) -> None:
        super().__init__(f"{quoted(typed)} is not clear. Write {listing(readings, 'or')}.")
        self.typed, self.readings = typed, readings


class Throw(NamedTuple):
    """Some dice in a span, and how they fell."""

    notation: str
    faces: list[int]
    sides: int
    total: int


def with_digits(typed: str) -> str:
    """The text, folded, with "two" as "2"."""
    return _NUMBER_WORD.sub(lambda word: _NUMBERS[word[1]], fold(typed[:200]))


def rolled(typed: str, dice: Dice) -> tuple[str, list[Throw]]:
    """Roll the dice in "1d4+1 hours". Return it as "3 hours", and the throws. None is under 1."""
    text, throws = fold(typed[:200]), []
    if both := _DICE_OR_DAYS.fullmatch(_FOR.sub("", text)):
        days, rest, unit = int(both[1]), int(both[2]), "hour" if both[3] == "h" else "minute"
        raise Ambiguous(
            typed, f"{count(days, 'day')} {count(rest, unit)}", f"{days}d{rest} {unit}s"
        )
    if _DICE.fullmatch(text):
        raise Refusal(f"{clip(text, 20)} what? Write it like 1d4 hours.")

    def total(found: re.Match[str]) -> str:
        number, sides, sign, by = int(found[1] or 1), int(found[2]), found[3], int(found[4] or 0)
        if not (1 <= number <= _MOST_DICE and 2 <= sides <= _MOST_SIDES):
            raise Refusal(f"A span can roll 1 to {_MOST_DICE} dice, of 2 to {_MOST_SIDES} sides.")
        faces = dice.roll(number, sides)
        result = (
            sum(faces) * by if sign in ("x", "×", "*") else sum(faces) + int(f"{sign or ''}{by}")
        )
        throws.append(Throw(found[0], faces, sides, max(result, 1)))
        return str(throws[-1].total)

    text = _DICE.sub(total, text, count=3)
    return text if throws else typed, throws


def read(typed: str) -> int:
    """Return the whole minutes in a span such as "2 days 4h", where there is no clock."""
    return round(seconds_in(typed) / 60)


def seconds_in(typed: str, now: int | None = None) -> int:
    """Return the seconds in a span, or until a time such as "dawn". Dice must be `rolled` first.

    `now` is in seconds since some midnight. Without it, a time of day is refused.
    """
    text = fold(typed[:200])
    if _CLOCK_OR_SPAN.fullmatch(text):
        until = [] if now is None else [f"until {text}am", f"until {text}pm"]
        raise Ambiguous(typed, written(_length(text, typed) // 60), *until)
    if text == "day" and now is not None:
        raise Ambiguous(typed, "1 day", "until dawn")
    bare = _UNTIL.sub("", text.removeprefix("for the "))
    if bare in ("minute", "hour", "week", "month", "year"):
        return _SECONDS_IN[bare]
    is_tomorrow = bare != "tomorrow" and "tomorrow" in bare.split()
    if is_tomorrow:
        bare = bare.replace("tomorrow", "").strip(" ,")
    if bare != text and bare.isdecimal() and len(bare) <= 2 and 1 <= int(bare) <= 12:
        day = "tomorrow at" if is_tomorrow else "until"
        raise Ambiguous(typed, f"{day} {bare}am", f"{day} {bare}pm")
    time_of_day = _time_of_day(bare)
    if time_of_day is None:
        return _length(_FOR.sub("", text), typed)
    if now is None:
        raise TimeOfDay(f"{quoted(typed)} is a time of day, and this needs a length. {_EXAMPLES}")
    if is_tomorrow:  # the day of the next dawn, which ends at its midnight
        day_begins = (now // 60 - DAWN) // DAY * DAY + DAY
        if (wait := 60 * (day_begins + (time_of_day or DAY)) - now) > 0:
            return wait
    return (60 * time_of_day - now) % (60 * DAY) or 60 * DAY


def _time_of_day(text: str) -> int | None:
    clock = _ON_THE_CLOCK.fullmatch(text)
    if clock is None or text.isdecimal():
        return _TIMES_OF_DAY.get(text)
    hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3]
    if minute >= HOUR or hour > (12 if half else 23):
        raise Refusal(f"There is no such time of day as {text}.")
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return hour * HOUR + minute


def _length(text: str, typed: str) -> int:
    text = _AND_A_HALF.sub(r"\1.5\2", _BARE_MINUTES.sub(r"\1m", with_digits(text)))
    if clock := _HOURS_AND_MINUTES.fullmatch(text):
        text = f"{clock[1]}h {clock[2]}m"
    if text.startswith("-") or text.endswith((" ago", " back")):
        raise Refusal(f"Time only goes forward. {_EXAMPLES}")
    if text.isdecimal():
        raise Refusal(f"{clip(text, 20)} what? {_EXAMPLES}")
    if _DICE.search(text):
        raise Refusal(f"Dice cannot be rolled here. {_EXAMPLES}")
    parts = _PART.findall(text)
    left_over = _BETWEEN.sub("", _PART.sub(" ", text))
    if left_over or not parts or any(unit not in _SECONDS_IN for _, unit in parts):
        raise Refusal(f"{quoted(typed)} is not a span of time. {_EXAMPLES}")
    seconds = round(sum(Fraction(n.replace(",", ".")) * _SECONDS_IN[unit] for n, unit in parts))
    if not 1 <= seconds <= 60 * LONGEST:
        raise Refusal(f"A span is from 1 second to {LONGEST // YEAR} years.")
    return seconds


def written(minutes: int, seconds: int = 0) -> str:
    """A span as "2 days 4 hours"."""
    days, rest = divmod(minutes + seconds // 60, DAY)
    numbers = (days, *divmod(rest, HOUR), seconds % 60)
    parts = zip(numbers, ("day", "hour", "minute", "second"), strict=True)
    return " ".join(count(number, unit) for number, unit in parts if number) or "no time"
