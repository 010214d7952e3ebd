"""What conditions and equipment add to a roll. Each game says what that means in its dice."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.text import fold

Edge = Literal["advantage", "disadvantage"]

MOST_MODIFIER = 10
EVERY_ROLL = "every roll"


class Modifier(NamedTuple):
    source: str
    value: int | Edge


class Modifiers(NamedTuple):
    parts: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        return sum(part.value for part in self.parts if isinstance(part.value, int))

    @property
    def advantage(self) -> bool:
        return any(part.value == "advantage" for part in self.parts)

    @property
    def disadvantage(self) -> bool:
        return any(part.value == "disadvantage" for part in self.parts)

    @property
    def edge(self) -> int:
        """1 for advantage and -1 for disadvantage. Neither stacks, and one of each cancels."""
        return int(self.advantage) - int(self.disadvantage)


NO_MODIFIERS = Modifiers()


def touches(applies_to: str | None, roll: Iterable[str]) -> bool:
    """Whether a modifier counts in a roll: `applies_to` is empty, or is among the roll's words."""
    return applies_to is None or fold(applies_to) in map(fold, roll)
