"""Counters: numbers of a table's own making, such as Humanity or ammunition."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.model import Model, Name
from rules.refusal import Refusal
from rules.text import are_distinct, fold, quoted

MOST_COUNTERS, MOST_VALUE = 12, 999_999

Period = Literal["scene", "session", "day"]
Value = Annotated[int, Field(ge=0, le=MOST_VALUE)]

_VALUE = re.compile(r"([-+]?) ?([0-9]{1,9})(?: ?/ ?([0-9]{1,9}))?")


class Counter(Model):
    name: Name
    value: Value = 0
    most: Annotated[int, Field(ge=1, le=MOST_VALUE)] | None = None
    resets: Period | None = None
    resets_to: Value | None = None  # nothing means its most
    on_roster: bool = False
    gm_raises: bool = False  # its owner can only lower it

    @model_validator(mode="after")
    def _within_its_most(self) -> Self:
        if self.value > self.limit:
            raise ValueError("a counter's value cannot be over its most")
        return self

    @property
    def limit(self) -> int:
        return self.most or MOST_VALUE

    @property
    def fresh(self) -> int:
        """The value that a reset gives it."""
        return (self.most or 0) if self.resets_to is None else min(self.resets_to, self.limit)


def _named_apart(counters: tuple[Counter, ...]) -> tuple[Counter, ...]:
    if not are_distinct(tuple(each.name for each in counters)):
        raise ValueError("each needs a name of its own")
    return counters


Counters = Annotated[
    tuple[Counter, ...], Field(max_length=MOST_COUNTERS), AfterValidator(_named_apart)
]


def named(counters: Counters, name: str) -> Counter | None:
    return next((each for each in counters if fold(each.name) == fold(name)), None)


def with_one(counters: Counters, new: Counter) -> Counters:
    """Return the counters with `new` added, or in the place of the one that has its name."""
    if old := named(counters, new.name):
        return tuple(new if each is old else each for each in counters)
    if len(counters) >= MOST_COUNTERS:
        raise Refusal(f"A character can have {MOST_COUNTERS} counters at most. Remove one first.")
    return (*counters, new)


def made(name: str, value: str | None, most: int | None) -> Counter:
    """Return a new counter, which is full unless a value is given.

    It will reset to its most. One that has none, or is made empty, resets to where it began.
    """
    is_rising = value is not None and fold(value).startswith("+")
    counter = Counter(name=name, value=0 if is_rising else most or 0, most=most or None)
    counter = changed(counter, value, None)
    if is_rising or not (counter.most and counter.value):
        return counter.but(resets_to=0 if is_rising else counter.value)
    return counter


def changed(counter: Counter, value: str | None, most: int | None) -> Counter:
    """Return a counter set to "7" or "3/6", or moved by "+1" as far as it goes.

    A `most` of 0 takes its limit away.
    """
    sign, number = "+", 0
    if value is not None:
        typed = _VALUE.fullmatch(fold(value).replace(",", ""))
        if typed is None:
            raise Refusal(f"{quoted(value)} is not a value. 7 sets a counter; +1 or −2 moves it.")
        if typed[3] and most not in (None, int(typed[3])):
            raise Refusal("The most is given twice: in its option and in the value. Keep one.")
        sign, number, most = typed[1], int(typed[2]), int(typed[3]) if typed[3] else most
    most = counter.most if most is None else most or None
    limit = most or MOST_VALUE
    if limit > MOST_VALUE:
        raise Refusal(f"A counter goes up to {MOST_VALUE:,} at most.")
    if not sign and number > limit:
        raise Refusal(f"{counter.name} goes up to {limit:,}. The most option changes that.")
    if sign:
        number = counter.value + (number if sign == "+" else -number)
    return counter.but(value=max(0, min(number, limit)), most=most)
