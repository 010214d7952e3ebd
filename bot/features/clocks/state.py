"""A progress clock, as it is stored."""

from typing import Annotated

from pydantic import Field

from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from rules.model import Model, Name

MOST_CLOCKS = 25
FEWEST_SEGMENTS, USUAL_SEGMENTS, MOST_SEGMENTS = 2, 6, 20


class Clock(Model):
    name: Name
    segments: Annotated[int, Field(ge=FEWEST_SEGMENTS, le=MOST_SEGMENTS)]
    filled: Annotated[int, Field(ge=0)] = 0
    secret: bool = False

    @property
    def is_full(self) -> bool:
        return self.filled >= self.segments


class Filled(Model):
    """A player's roll filled a secret clock, and no GM has seen that. It has the clock's key."""

    channel: int
    since: int


CLOCK = DocumentType("clock", Clock)
FILLED = DocumentType("clock_filled", Filled, undoable=False)


def visible(context: Context) -> dict[str, Clock]:
    """The table's clocks that the caller may know of, by their keys."""
    every = CLOCK.at_table(context)
    return {key: clock for key, clock in every.items() if context.is_gm or not clock.secret}
