"""How much text fits a message, and long lists in pieces that each do."""

from collections.abc import Callable, Iterable, Sequence, Sized
from math import ceil
from typing import NamedTuple

from bot.cards.card import Action, Button
from bot.cards.markdown import markdown
from bot.cards.markup import for_gm

MESSAGE = 4000  # characters
ROOM = 3600  # for a card's lines; the rest is for a title and a footnote

_BYTES_PER_CHARACTER = 2.25  # a message holds 9,000 bytes too
_MOST_GROWTH = 8  # of text as it becomes Markdown; a short command gains a long id


def measure(drawn: str) -> int:
    """How much of a message some Markdown takes."""
    return max(len(drawn), ceil(len(drawn.encode()) / _BYTES_PER_CHARACTER))


def size(text: str) -> int:
    """How much of the room a card's line takes, with its line break."""
    return 1 + measure(markdown(for_gm(text)))


def fits(lines: Iterable[str], room: int = ROOM) -> bool:
    text = "\n".join(lines)
    return len(text) * _MOST_GROWTH < room or size(text) <= room


def split(sizes: Iterable[int], room: int = ROOM, most: int = 1000) -> list[slice]:
    """Where to cut a list whose items have these sizes. There is always a first page."""
    starts, used, end = [0], 0, 0
    for end, each in enumerate(sizes, 1):
        if used and (used + each > room or end - starts[-1] > most):
            starts.append(end - 1)
            used = 0
        used += each
    return [slice(*bounds) for bounds in zip(starts, [*starts[1:], end], strict=True)]


def first(lines: Sequence[str], room: int = ROOM) -> list[str]:
    """Return the lines that fit, and then "… and 3 more" if some did not."""
    kept = list(lines[split(map(size, lines), room)[0]])
    return kept if len(kept) == len(lines) else [*kept, f"… and {len(lines) - len(kept)} more"]


def apart(blocks: Iterable[str]) -> list[str]:
    """Blocks of several lines each, with a blank line between them."""
    return ["\n\n".join(blocks)]


class Page(NamedTuple):
    number: int  # from 1
    last: int
    cut: slice

    @property
    def footnote(self) -> str:
        return f"Page {self.number} of {self.last}" if self.last > 1 else ""

    def buttons(self, show: Callable[[int], Action]) -> list[Button]:
        """To the pages on either side of this one."""
        sides = (("Previous", self.number - 1), ("Next", self.number + 1))
        return [Button(label, show(number)) for label, number in sides if 1 <= number <= self.last]


def page(number: int, sizes: Iterable[int], room: int = ROOM, most: int = 1000) -> Page:
    """The page that is nearest to that number, of a list whose items have these sizes."""
    cuts = split(sizes, room, most)
    number = min(max(number, 1), len(cuts))
    return Page(number, len(cuts), cuts[number - 1])


def even_page(number: int, items: Sized, *, most: int) -> Page:
    """Return a page of a list whose items are so short that `most` of them always fit."""
    return page(number, [1] * len(items), most=most)
