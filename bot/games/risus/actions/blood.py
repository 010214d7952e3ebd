"""Blood Dice and frenzy."""

from typing import Literal

from bot.engine.core.actions import Acting, Aimed, RoundToken, action

Use = Literal["boost", "heal"]


@action("blood.spend")
class SpendBlood:
    character: Acting | None
    use: Use | None = None
    cliche: str | None = None
    may_be_last: bool = True
    stamp: RoundToken | None = None


@action("blood.feed")
class Feed:
    character: Acting | None
    amount: int = 1


@action("blood.show")
class ShowBlood:
    character: Acting | None


@action("risus.victim")
class ChooseVictim:
    character: Acting
    target: Aimed | None = None
