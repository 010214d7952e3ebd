"""Random tables, typed as books print them: `1-3 Rain`, `04-10 Fog`, `11+ [[Storms]]`."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.dice.notation import could_be_name, parse
from rules.dice.source import Dice
from rules.prose import BRACKETS
from rules.refusal import Refusal
from rules.text import quoted

_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_MOST_DICE = 10
_SEMICOLON = re.compile(r";(?![^\[]*\]\])")
_HEADING = re.compile(r"([1-9]?)d([1-9][0-9]{0,3})", re.IGNORECASE)
_RANGE = re.compile(r"([0-9]{1,4})(?: ?[-–—−] ?([0-9]{1,4})|(\+))?[.:)]?(?: +|$)(.*)")
_BARE_DICE = re.compile(
    rf"{BRACKETS.pattern}|(?<![\w/:=.-])([0-9]*d(?:[0-9]+|F)(?:[-+][0-9]+)?)(?![\w/])"
)


class Entry(NamedTuple):
    line: int
    low: int
    high: int | None  # None for "11+"
    text: str  # with all of its dice in double brackets


class Table(NamedTuple):
    number: int  # of dice
    sides: int
    entries: list[Entry]

    @property
    def dice(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"

    def roll(self, dice: Dice, bonus: int = 0) -> tuple[int, Entry]:
        """Return the total and its entry. A total beyond either end takes the entry at that end."""
        total = sum(dice.roll(self.number, self.sides)) + bonus
        reached = [entry for entry in self.entries if entry.low <= total]
        return total, reached[-1] if reached else self.entries[0]


def read(text: str) -> Table:
    """Return the table, or refuse with the line at fault.

    A first line such as `2d6` names the dice. Without one, 1 to 20 is a d20 and 2 to 12 is 2d6.
    Semicolons part the entries only of a table that is all on one line.
    """
    parts = text.split("\n") if "\n" in text else _SEMICOLON.split(text)
    lines = [(number, each.strip()) for number, each in enumerate(parts, 1) if each.strip()]
    heading = _HEADING.fullmatch(lines[0][1]) if lines else None
    if heading:
        lines = lines[1:]
    if len(lines) < 2:
        raise Refusal("A table needs two entries or more: one a line, or between semicolons.")
    entries = sorted(_entries(lines), key=lambda entry: entry.low)
    _check_joins(entries)
    count, sides = (int(heading[1] or 1), int(heading[2])) if heading else _dice_for(entries)
    first, last = entries[0], entries[-1]
    if first.low > count:
        raise _fault(first.line, f"leaves a gap: nothing has {count}")
    if last.high is not None and last.high < count * sides:
        raise _fault(last.line, f"leaves a gap: nothing has {last.high + 1}")
    return Table(count, sides, entries)


def is_dice(typed: str) -> bool:
    """Return whether what is between double brackets is a roll, rather than a page's title."""
    try:
        return not could_be_name(typed) and any(r.formula.terms for r in parse(typed).rolls)
    except Refusal:
        return False


def refuse_loop(table: Table, leads_back: Callable[[str], bool]) -> None:
    """Refuse the first entry that names a table which `leads_back` to this one."""
    for entry in table.entries:
        for title in BRACKETS.findall(entry.text):
            if not is_dice(title) and leads_back(title):
                raise _fault(entry.line, f"makes a loop: {quoted(title)} leads back to this table")


def _entries(lines: list[tuple[int, str]]) -> Iterator[Entry]:
    ranges = [_RANGE.fullmatch(line) for _number, line in lines]
    is_ranged = _is_ranged(ranges)
    for place, ((number, line), found) in enumerate(zip(lines, ranges, strict=True), 1):
        if not is_ranged:
            yield Entry(number, place, place, _bracketed(line.removeprefix("- ")))
            continue
        if found is None:
            raise _fault(number, "has no number, though other lines do")
        low = _face(found[1])
        high = None if found[3] else _face(found[2] or found[1])
        if high is not None and high < low:
            raise _fault(number, "has its range backwards")
        if not found[4]:
            raise _fault(number, "has nothing after its number")
        yield Entry(number, low, high, _bracketed(found[4]))


def _is_ranged(ranges: list[re.Match[str] | None]) -> bool:
    """In `3 goblins; 8 rats` and `1-4 coins; a key`, the numbers are part of the entries."""
    found = [each for each in ranges if each]
    if len(found) * 2 <= len(ranges):
        return False
    if any(each[2] or each[3] for each in found):
        return True
    first, second = (int(each[1]) for each in found[:2])
    return len(found) == len(ranges) and (first == 1 or second == first + 1)


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _bracketed(text: str) -> str:
    return _BARE_DICE.sub(lambda found: f"[[{found[2]}]]" if found[2] else found[0], text)


def _check_joins(entries: list[Entry]) -> None:
    if entries[0].low < 1:
        raise _fault(entries[0].line, "starts at 0, which no die shows. Start at 1")
    for before, entry in pairwise(entries):
        if before.high is None or entry.low <= before.high:
            raise _fault(entry.line, f"overlaps line {before.line}: both have {entry.low}")
        if entry.low > before.high + 1:
            raise _fault(entry.line, f"leaves a gap: nothing has {before.high + 1}")


def _dice_for(entries: list[Entry]) -> tuple[int, int]:
    low, last = entries[0].low, entries[-1]
    count = low if low <= _MOST_DICE else 1
    if last.high is None:
        return count, next((each for each in _USUAL_SIDES if count * each >= last.low), last.low)
    if last.high % count == 0 and last.high // count in _USUAL_SIDES:
        return count, last.high // count
    return 1, last.high


def _fault(line: int, what: str) -> Refusal:
    return Refusal(f"Line {line} of the table {what}.")
