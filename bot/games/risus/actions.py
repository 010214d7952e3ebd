"""What can be asked in Risus: of a character, in a fight, and with Blood Dice."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

from bot.engine.core.actions import Acting, Aimed, RoundToken, action


@action("risus.create")
class CreateCharacter:
    name: str
    cliches: str
    clan: str | None = None
    hook: str = ""
    tale: str = ""
    lucky: int = 0
    waive: bool = False


@action("risus.npc")
class CreateNpc:
    name: str
    cliches: str
    clan: str | None = None
    count: int = 1


@action("risus.embrace")
class Embrace:
    character: Acting
    clan: str


@action("risus.disciplines")
class ChooseDisciplines:
    character: Acting
    picks: Sequence[str] = ()
    earlier: Sequence[str] = ()  # picked from another list, when one cannot hold them all


@action("risus.retype")
class OpenClichesForm:
    character: Acting


@action("risus.rewrite")
class RewriteCliches:
    character: Acting
    cliches: str = ""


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


@action("fight.start")
class StartFight:
    character: Acting | None
    foe: Aimed | None
    free_dice: bool = False


@action("fight.show")
class ShowFight:
    pass


@action("fight.join")
class JoinFight:
    character: Acting | None
    side: str | None = None
    fight_stamp: RoundToken | None = None


@action("fight.leave")
class LeaveFight:
    character: Acting | None
    stamp: RoundToken | None = None


@action("fight.remove")
class RemoveFromFight:
    target: Aimed


@action("fight.end")
class EndFight:
    pass


@action("fight.restore")
class RestoreDice:
    stamp: RoundToken


@action("fight.free")
class GiveFreeDice:
    pass


@action("fight.steer")
class Steer:
    target: Aimed | None = None
    on: bool | None = None


@action("fight.team")
class TeamUp:
    character: Acting | None
    target: Aimed | None = None
    cliche: str | None = None
    inappropriate: bool = False
    lead: bool = False
    fight_stamp: RoundToken | None = None


@action("fight.disband")
class Disband:
    character: Acting | None


@action("fight.plan")
class PlanMove:
    character: Acting | None
    target: Aimed | None = None
    cliche: str | None = None
    extras: Sequence[Extra] = ()
    pump: int = 0
    stamp: RoundToken | None = None
    challenge: str = ""
    fight_stamp: RoundToken | None = None
    more: bool = False  # an attack's plan offers a pump, in place of the targets


@action("fight.prompt")
class PromptAnswer:
    fight_stamp: RoundToken | None = None
    character: str | None = None  # a ref, if it is for one fighter or their team


@action("fight.attack")
class Attack:
    character: Acting | None
    target: Aimed
    cliche: str | None = None
    extras: Sequence[Extra] = ()
    pump: int = 0
    bonus: int = 0
    stamp: RoundToken | None = None


@action("fight.defend")
class Defend:
    character: Acting | None
    cliche: str | None = None
    extras: Sequence[Extra] = ()
    pump: int = 0
    bonus: int = 0
    stamp: RoundToken | None = None


@action("fight.off")
class CallOff:
    character: Acting
    stamp: RoundToken


@action("fight.skip")
class Skip:
    character: Acting | None = None


@action("fight.volunteer")
class Volunteer:
    character: Acting | None
    stamp: RoundToken


@action("fight.assign")
class AssignHit:
    target: Aimed
    stamp: RoundToken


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
