"""Rolling a cliché: alone, in a contest, or to advance."""

from collections.abc import Sequence
from enum import StrEnum

from bot.engine.core.actions import Acting, Aimed, action


class Extra(StrEnum):
    """A yes-or-no part of a move. One letter each, so that a move fits in a control's id."""

    BLOOD = "b"
    LUCKY = "l"
    INAPPROPRIATE = "i"
    NO_TOOLS = "t"
    FREE_DICE = "f"
    # The button did not say "last Blood Die", so it must not spend that one unasked.
    NOT_THE_LAST = "n"


@action("risus.roll")
class RollCliche:
    character: Acting | None
    cliche: str
    target: int | None = None
    extras: Sequence[Extra] = ()
    pump: int = 0
    bonus: int = 0
    discipline: str | None = None
    override: bool = False


@action("risus.contest")
class Contest:
    character: Acting | None
    cliche: str
    opponent: Aimed
    extras: Sequence[Extra] = ()
    pump: int = 0
    bonus: int = 0
    against: str | None = None


@action("risus.answer")
class AnswerContest:
    character: Acting
    key: str
    cliche: str
    extras: Sequence[Extra] = ()
    pump: int = 0


@action("risus.decline")
class DeclineContest:
    key: str


@action("risus.advance")
class Advance:
    character: Acting | None
    extra: str | None = None


@action("risus.name")
class NameNewCliche:
    character: Acting
    cliche: str


@action("risus.branch")
class BranchOut:
    character: Acting
    cliche: str
    name: str = ""
